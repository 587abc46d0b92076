"""With SIGNUP=invited, the only way in is a table's invitation link, which makes its holder a guest."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def invite(request: HttpRequest) -> None:
    request.session["invited"] = True


def invited_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that makes an account or a guest of whoever asks."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if settings.SIGNUP_OPEN or request.user.is_authenticated or request.session.get("invited"):
            return view(request, **kwargs)
        return render(request, "account/signup_closed.html", status=HTTPStatus.FORBIDDEN)

    return guarded
