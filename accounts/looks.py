"""A player's face and colour. Faces are drawn in `art/icons.svg`, and colours set in `site-tokens.css`."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import models
from django.utils.translation import pgettext_lazy


class Face(models.TextChoices):
    FOX = "fox", pgettext_lazy("face", "Fox")
    OWL = "owl", pgettext_lazy("face", "Owl")
    BEAR = "bear", pgettext_lazy("face", "Bear")
    FROG = "frog", pgettext_lazy("face", "Frog")
    CAT = "cat", pgettext_lazy("face", "Cat")
    PANDA = "panda", pgettext_lazy("face", "Panda")
    LION = "lion", pgettext_lazy("face", "Lion")
    RABBIT = "rabbit", pgettext_lazy("face", "Rabbit")
    PENGUIN = "penguin", pgettext_lazy("face", "Penguin")
    MOUSE = "mouse", pgettext_lazy("face", "Mouse")
    TIGER = "tiger", pgettext_lazy("face", "Tiger")
    ELEPHANT = "elephant", pgettext_lazy("face", "Elephant")


class Colour(models.TextChoices):
    BLUE = "blue", pgettext_lazy("colour", "Blue")
    RED = "red", pgettext_lazy("colour", "Red")
    GREEN = "green", pgettext_lazy("colour", "Green")
    PURPLE = "purple", pgettext_lazy("colour", "Purple")
    TURQUOISE = "turquoise", pgettext_lazy("colour", "Turquoise")
    PINK = "pink", pgettext_lazy("colour", "Pink")
    GREY = "grey", pgettext_lazy("colour", "Grey")
    BROWN = "brown", pgettext_lazy("colour", "Brown")


class Look(NamedTuple):
    face: str  # empty for a bot, and for someone who has deleted their account
    colour: str
    twin: int = 0  # how many earlier seats at the table have this colour


def unlike(others: Sequence[Look], turn: int = 0) -> tuple[str, str]:
    """The face and the colour that these people use least.

    Those that tie are dealt by `turn`, so that people who arrive together look different.
    """
    faces, colours = [look.face for look in others], [look.colour for look in others]
    return min(_from(turn, Face.values), key=faces.count), min(_from(turn, Colour.values), key=colours.count)


def _from(turn: int, values: list[str]) -> list[str]:
    return values[turn % len(values) :] + values[: turn % len(values)]
