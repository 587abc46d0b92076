"""Rate limits. Each action's rates are a line of `ACCOUNT_RATE_LIMITS` in the settings."""

from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.http import HttpRequest


def limit(request: HttpRequest, action: str, key: str | None = None) -> None:
    """Count one POST of the action, and end the request with the 429 page if it is one too many."""
    assert action in settings.ACCOUNT_RATE_LIMITS, f"{action} has no rate, so it would never be limited"
    if refusal := ratelimit.consume_or_429(request, action=action, key=key):
        raise ImmediateHttpResponse(refusal)
