"""Handing a message to a device's push service."""

import json
import re
import time
from datetime import timedelta
from http import HTTPStatus
from typing import TypedDict
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from games.correspondence.delivery import Cause, Undelivered
from games.models import Device, Site

# A browser tells us where to post, so only the browser makers' own services are believed.
SERVICES = re.compile(
    r"https://(([a-z0-9-]+\.)*"
    r"(fcm\.googleapis\.com|push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
    r"|jmt17\.google\.com/fcm/send)/[!-~]+"
)
TIMEOUT_SECONDS = 5
KEPT_FOR = timedelta(days=3)  # by the service, while the device is off
# Apple wants a token that lasts at most a day, and is renewed at most hourly.
TOKEN_LASTS = timedelta(hours=12)
TOPIC_LENGTH = 32
CAUSES: dict[int, Cause] = {
    HTTPStatus.UNAUTHORIZED: Cause.TOKEN,
    HTTPStatus.FORBIDDEN: Cause.TOKEN,
    HTTPStatus.NOT_FOUND: Cause.EXPIRED,
    HTTPStatus.GONE: Cause.EXPIRED,
}


class Message(TypedDict):
    """What the service worker reads."""

    title: str
    body: str
    url: str
    waiting: int


def public_key() -> str:
    point = _signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def post(device: Device, message: Message) -> None:
    """Raises Undelivered, whose text never has the device's address, which is a secret."""
    endpoint = urlsplit(device.endpoint)
    headers = {
        "Authorization": _token(f"{endpoint.scheme}://{endpoint.netloc}"),
        "Urgency": "high",  # Any less waits until a sleeping phone wakes by itself.
        # A device that was off gets only the latest about each table.
        "Topic": salted_hmac("games.push.topic", message["url"], algorithm="sha256").hexdigest()[
            :TOPIC_LENGTH
        ],
    }
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}},
                json.dumps(message, ensure_ascii=False).encode(),
                headers=headers,
                ttl=int(KEPT_FOR.total_seconds()),
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
    except WebPushException as error:
        status, reason = error.response.status_code, error.response.text
        reason = reason.replace(endpoint.path.rpartition("/")[2] or endpoint.query, "…")
        raise Undelivered(CAUSES.get(status, Cause.BUSY), f"{endpoint.hostname}: {status} {reason}") from None
    except requests.RequestException as error:
        raise Undelivered(Cause.PUSH_UNREACHABLE, f"{endpoint.hostname}: {type(error).__name__}") from None


def _token(service: str) -> str:
    def sign() -> str:
        expiry = int(time.time() + TOKEN_LASTS.total_seconds())
        return str(_signer().sign({"aud": service, "sub": contact, "exp": expiry})["Authorization"])

    contact = settings.PUBLIC_URL
    name = salted_hmac(
        "games.push.token", f"{service} {contact} {public_key()}", algorithm="sha256"
    ).hexdigest()
    return str(cache.get_or_set(f"push-token:{name}", sign, TOKEN_LASTS.total_seconds() / 2))


def _signer() -> Vapid:
    signer = Vapid.from_raw(Site.get().push_key.encode())
    signer.conf["no-strict"] = True  # The library's own check refuses an address with a port.
    return signer
