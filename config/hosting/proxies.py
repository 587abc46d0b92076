"""What a proxy says about a request, believed only if TRUSTED_PROXIES names that proxy."""

from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings

type Scope = dict[str, Any]


class BehindProxy:
    """Gives each scope the visitor's own address and scheme."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.https = settings.PUBLIC_URL.startswith("https:")
        self.networks = settings.TRUSTED_PROXIES
        self.is_trusted = lru_cache(1024)(self._is_trusted)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        https = self.https  # A proxy that says nothing is taken to serve PUBLIC_URL.
        scope["client"] = scope.get("client") or ["127.0.0.1", 0]  # A Unix socket has no address.
        if self.networks and self.is_trusted(scope["client"][0]):
            scope["client"] = [self._visitor(scope), 0]
            if schemes := _listed(scope, b"x-forwarded-proto"):
                https = schemes[0].lower() in {"https", "wss"}
        if https:
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self.inner(scope, receive, send)

    def _visitor(self, scope: Scope) -> str:
        """Each proxy appends its caller. Entries left of the last untrusted address can be forged."""
        address: str = scope["client"][0]
        for earlier in reversed(_listed(scope, b"x-forwarded-for")):
            try:
                address = str(ip_address(earlier))
            except ValueError:
                break
            if not self.is_trusted(address):
                break
        return address

    def _is_trusted(self, address: str) -> bool:
        return any(ip_address(address) in network for network in self.networks)


def _listed(scope: Scope, header: bytes) -> list[str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for value in values for item in value.split(",")]
