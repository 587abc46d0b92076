"""What people type as a name, made regular."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30
# Controls, and the marks that would reverse the text around a name.
_UNSHOWABLE_CATEGORIES = {"Cc", "Cs"}
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def tidy(text: str) -> str:
    """The name as it is shown: accents composed, and single spaces between words only."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """The one spelling of a username that is stored and looked up."""
    # allauth lowers usernames too, and for a few scripts that differs from folding.
    folded = unicodedata.normalize("NFKC", text).casefold().lower()
    return tidy(folded.replace("’", "'"))  # Phones curl apostrophes as they are typed.


def validate_name(name: str) -> None:
    visible = any(unicodedata.category(char)[0] in "LNPS" for char in name)
    if not visible or any(
        unicodedata.category(char) in _UNSHOWABLE_CATEGORIES
        or unicodedata.bidirectional(char) in _DIRECTION_OVERRIDES
        for char in name
    ):
        raise ValidationError(_("This name has characters that cannot be shown."), code="invalid")


def validate_username(username: str) -> None:
    # No "@", so that a username is never mistaken for an email address; no ":", which marks guests.
    allowed = all(unicodedata.category(char)[0] in "LMN" or char in " .-_'" for char in username)
    if not allowed or not any(char.isalnum() for char in username):
        raise ValidationError(
            _("A username is letters or numbers, with spaces, dots, hyphens or apostrophes if you like."),
            code="invalid",
        )
