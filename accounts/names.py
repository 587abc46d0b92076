"""Normalising and validating names and usernames."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30
# Controls, and the marks that would reverse the text around a name.
_UNSHOWABLE_CATEGORIES = {"Cc", "Cs"}
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANK_CATEGORIES = {"Cc", "Cf", "Cs", "Mc", "Me", "Mn", "Zl", "Zp", "Zs"}
# Unicode counts these as letters and symbols, but they draw nothing.
_BLANKS = frozenset(
    "\N{HANGUL FILLER}\N{HALFWIDTH HANGUL FILLER}\N{HANGUL CHOSEONG FILLER}\N{HANGUL JUNGSEONG FILLER}"
    "\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}\N{OBJECT REPLACEMENT CHARACTER}"
    "\N{EGYPTIAN HIEROGLYPH FULL BLANK}\N{EGYPTIAN HIEROGLYPH HALF BLANK}"
)


def tidy(text: str) -> str:
    """The name as it is shown: accents composed, and single spaces between words only."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """The one spelling of a username that is stored and looked up."""
    # allauth lowers usernames too, and for a few scripts that differs from folding.
    folded = unicodedata.normalize("NFKC", text).casefold().lower()
    return tidy(folded.replace("’", "'"))  # Phones curl apostrophes as they are typed.


def is_blank(text: str) -> bool:
    """Whether it draws nothing. An unassigned character may be an emoji that is newer than this Python."""
    return all(char in _BLANKS or unicodedata.category(char) in _BLANK_CATEGORIES for char in text)


def validate_name(name: str) -> None:
    assigned = "".join(char for char in name if unicodedata.category(char) not in {"Cn", "Co"})
    if is_blank(assigned) or any(
        unicodedata.category(char) in _UNSHOWABLE_CATEGORIES
        or unicodedata.bidirectional(char) in _DIRECTION_OVERRIDES
        for char in name
    ):
        raise ValidationError(_("This name has characters that cannot be shown."), code="invalid")


def validate_username(username: str) -> None:
    # No "@", so that a username is never mistaken for an email address; no ":", which marks guests.
    allowed = all(unicodedata.category(char)[0] in "LMN" or char in " .-_'" for char in username)
    if not allowed or _BLANKS.intersection(username) or not any(char.isalnum() for char in username):
        raise ValidationError(
            _("A username is letters or numbers, with spaces, dots, hyphens or apostrophes if you like."),
            code="invalid",
        )
