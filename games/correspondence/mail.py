"""A message by email, and the link that stops them."""

from collections.abc import Sequence
from email import policy as policies
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from typing import Any
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from games.correspondence import compose, smtp
from games.models import Notice, Site

UNSUBSCRIBE_SALT = "games.unsubscribe"


class LinkHeader(UnstructuredHeader):
    def fold(self, *, policy: policies.Policy) -> str:
        """Python would encode a link that is longer than a line, and mail programs would not decode it."""
        return f"List-Unsubscribe: {self}{policy.linesep}"


class NoticeMail(EmailMultiAlternatives):
    def message(self, *, policy: Any = policies.default) -> EmailMessage:
        headers = HeaderRegistry()
        headers.map_to_type("List-Unsubscribe", LinkHeader)  # type: ignore[arg-type]
        return super().message(policy=policy.clone(header_factory=headers))


def address_of(user: User) -> str | None:
    """Where this server can mail the player, if anywhere."""
    if not settings.MAIL_ENABLED:
        return None
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def send(user: User, notices: Sequence[Notice]) -> None:
    """Raises Undelivered."""
    if not (address := address_of(user.adult)):
        return
    site, told = Site.get().url, compose.items(user, notices)
    unsubscribe = site + reverse(
        "unsubscribe", args=[signing.Signer(salt=UNSUBSCRIBE_SALT).sign(str(user.adult_id))]
    )
    context = {"items": told, "site": site, "unsubscribe": unsubscribe}
    latest = notices[-1]
    message = NoticeMail(
        compose.subject(user, told),
        render_to_string("games/correspondence/mail/notice.txt", context),
        to=[address],
        headers={
            # The same if it is sent again after a crash, so that a mailbox can keep just one.
            "Message-ID": f"<{latest.pk}.{latest.ready_at.timestamp():.0f}@{urlsplit(site).hostname}>",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    message.attach_alternative(
        render_to_string("games/correspondence/mail/notice.html", context), "text/html"
    )
    smtp.deliver(message, user.pk)


def subscriber(token: str) -> User | None:
    try:
        return User.objects.filter(pk=signing.Signer(salt=UNSUBSCRIBE_SALT).unsign(token)).first()
    except signing.BadSignature:
        return None
