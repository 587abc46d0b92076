"""A player's language follows them from page to page."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

type View = Callable[[HttpRequest], HttpResponseBase]


def chosen_language(get_response: View) -> View:
    """A language that a player has chosen belongs to the account, and overrides every browser's."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        user = request.user
        if user.is_authenticated:
            if not user.language_chosen:  # They may have chosen before they logged in.
                user.choose_language(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
            if user.language_chosen and user.language != request.LANGUAGE_CODE:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
        return get_response(request)

    return middleware
