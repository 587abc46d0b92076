"""Who may open a socket, how many, and for how long."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from accounts import household
from config.hosting import logins, open_files, outages
from config.hosting.proxies import Scope
from games.consumers.base import SEND_ERRORS
from games.live.protocol import Close
from games.routing import websocket_urlpatterns

logger = logging.getLogger(__name__)

MAX_SOCKETS_A_USER = 60
MAX_SOCKETS_AN_ADDRESS = 500  # of visitors who are not logged in, such as a school that watches a game
CHECK_ALL_SECONDS = 4
CHECK_AT_ONCE = 200
CLOSE_SECONDS = 1

type Send = Callable[[dict[str, Any]], Awaitable[None]]


@dataclass(eq=False, slots=True)
class Socket:
    send: Send
    login: logins.Login | None


open_sockets: set[Socket] = set()


def guarded(inner: Any) -> Any:
    """Let in sockets from our own pages, up to the limits. A visitor's scope has a `user_id` of None."""
    counts: Counter[int | str] = Counter()

    async def application(scope: Scope, receive: Any, send: Send) -> None:
        if not _is_from_our_page(scope):
            origin = dict(scope["headers"]).get(b"origin", b"").decode("latin-1")
            logger.warning("A socket from %.200r was refused. If that is this site, set PUBLIC_URL.", origin)
            await _refuse(scope, send, HTTPStatus.FORBIDDEN, "Sockets are for this site's own pages")
            return
        try:
            await admit(scope, receive, send)
        except outages.ERRORS as error:
            logger.warning("A socket was closed. %s", outages.describe(error))
            await _close(send)

    async def admit(scope: Scope, receive: Any, send: Send) -> None:
        login = await logins.find(scope["cookies"].get(settings.SESSION_COOKIE_NAME, ""))
        if login and login.locked and not _is_open_while_locked(scope, login):
            await _refuse(scope, send, HTTPStatus.FORBIDDEN, "This device is locked for children")
            return
        scope["user_id"] = login and (login.child_id or login.user_id)
        holder = login.user_id if login else scope["client"][0]
        most = MAX_SOCKETS_A_USER if login else MAX_SOCKETS_AN_ADDRESS
        if counts[holder] >= most:
            await _refuse(scope, send, HTTPStatus.TOO_MANY_REQUESTS, f"At most {most} sockets at once")
            return
        if len(open_sockets) >= open_files.most_sockets():
            logger.warning("A socket was refused: %d are open. Raise `ulimit -n`.", len(open_sockets))
            await _refuse(scope, send, HTTPStatus.SERVICE_UNAVAILABLE, "The server is full")
            return
        socket = Socket(send, login)
        counts[holder] += 1
        open_sockets.add(socket)
        try:
            await inner(scope, receive, send)
        finally:
            open_sockets.remove(socket)
            counts[holder] -= 1
            if not counts[holder]:
                del counts[holder]

    return CookieMiddleware(application)


async def not_found(scope: Scope, receive: Any, send: Send) -> None:
    await _refuse(scope, send, HTTPStatus.NOT_FOUND, "There is no such socket")


async def close(sockets: Iterable[Socket]) -> None:
    """Their pages reconnect, and so catch up, or learn that they may not."""
    for socket in list(sockets):
        await _close(socket.send)


async def close_when_logins_end() -> None:
    while True:
        current = list({socket.login for socket in open_sockets if socket.login})
        starts = range(0, len(current) or 1, CHECK_AT_ONCE)
        for start in starts:
            try:
                if (batch := current[start : start + CHECK_AT_ONCE]) and (ended := await logins.ended(batch)):
                    await close(socket for socket in open_sockets if socket.login in ended)
            except outages.ERRORS as error:
                logger.warning("Logins cannot be checked. %s", outages.describe(error))
            await asyncio.sleep(min(1, CHECK_ALL_SECONDS / len(starts)))


def _is_from_our_page(scope: Scope) -> bool:
    """Cookies ignore ports, so another program's page on the same machine has to be told apart here."""
    headers = dict(scope["headers"])
    origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
    if origin and origin == settings.PUBLIC_URL:
        return True
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    return origin == f"{scheme}://{host}" and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )


def _is_open_while_locked(scope: Scope, login: logins.Login) -> bool:
    return any(
        household.open_while_locked(route.name or "", child=bool(login.child_id))
        for route in websocket_urlpatterns
        if route.resolve(scope["path"].removeprefix("/"))
    )


async def _refuse(scope: Scope, send: Send, status: HTTPStatus, reason: str) -> None:
    """A server that lacks ASGI's denial response answers 403, whatever the reason."""
    if "websocket.http.response" in scope.get("extensions", {}):
        await send({"type": "websocket.http.response.start", "status": status, "headers": []})
        await send({"type": "websocket.http.response.body", "body": reason.encode()})
    else:
        await _close(send)


async def _close(send: Send) -> None:
    with suppress(*SEND_ERRORS):
        async with asyncio.timeout(CLOSE_SECONDS):  # A client that does not read must not hold up the rest.
            await send({"type": "websocket.close", "code": int(Close.RECONNECT)})
