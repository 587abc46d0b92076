"""A move as a form: the button that was pressed, and the cards that were lifted.

A button's value is the action's type, then any other fields: "discard", "lay_off:2", "lay_off:2:8H-9H".
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import Field, fields
from typing import Any

from django import forms

from games import catalog
from games.engine import rules
from games.engine.actions import Action, Refusal, SeatAction
from games.engine.cards import EVERY_CARD, SUITS, Card, Cards, face, is_joker
from games.engine.view import View


class CardsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> Cards:
        cards = tuple(card.strip().upper() for card in value or ())
        if len(cards) > len(EVERY_CARD) or not set(cards) <= set(EVERY_CARD):
            raise forms.ValidationError("Not cards.")
        return cards


class FacesField(CardsField):
    def to_python(self, value: Any) -> Cards:
        return super().to_python(value and value.split("-"))


ARGUMENTS: dict[str, forms.Field] = {
    "meld": forms.IntegerField(min_value=0, max_value=len(EVERY_CARD)),
    "suit": forms.TypedChoiceField(
        choices=[(suit, suit) for suit in SUITS], required=False, empty_value=None
    ),
    "faces": FacesField(required=False),
}


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)


class RoundForm(forms.Form):
    round = forms.IntegerField()


class PageForm(forms.Form):
    """What an open page has on show. Each field is None if it is missing or wrong."""

    version = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    showing = forms.IntegerField(min_value=1, required=False)

    def on_show(self) -> dict[str, Any]:
        self.is_valid()
        return {"shown": self.cleaned_data.get("version"), "showing": self.cleaned_data.get("showing")}


class SelectionForm(VersionForm):
    cards = CardsField(required=False)


class ArrangementForm(forms.Form):
    order = CardsField(required=False)
    showing = forms.IntegerField(min_value=1, required=False)


class StopForm(forms.Form):
    stop = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])
    score = forms.CharField(required=False, max_length=100)


class MoveForm(SelectionForm):
    action = forms.CharField(max_length=64)

    def chosen(self, kind: str, seat: int) -> SeatAction:
        """The action that was asked for, or a Refusal if the form names none."""
        if not self.is_valid():
            raise Refusal("malformed")
        name, *arguments = self.cleaned_data["action"].lower().split(":")
        for action in catalog.GAMES[kind].rules.ACTIONS:
            if action.type == name and issubclass(action, SeatAction):
                wanted = {field.name: field for field in fields(action) if field.name != "seat"}
                given = dict(zip((name for name in ARGUMENTS if name in wanted), arguments, strict=False))
                values = {name: self._value(field, given.get(name, "")) for name, field in wanted.items()}
                return action(seat, **values)
        raise Refusal("unknown_action")

    def _value(self, field: Field[Any], argument: str) -> Any:
        cards = self.cleaned_data["cards"]
        if field.name == "cards":
            return cards
        if field.name == "card":
            if len(cards) > 1 or not (cards or field.default is None):
                raise Refusal("one_card" if cards else "no_cards")
            return cards[0] if cards else None
        try:
            return ARGUMENTS[field.name].clean(argument.upper())
        except forms.ValidationError:
            raise Refusal("malformed") from None


def as_pressed(action: Action) -> tuple[str, Cards]:
    """The button and the cards that ask for `action`."""
    values, button = vars(action), action.type
    for field in ARGUMENTS:
        if (value := values.get(field)) not in (None, ()):
            button += f":{'-'.join(value) if isinstance(value, tuple) else value}"
    return button, (values["card"],) if values.get("card") else values.get("cards", ())


def faces_of(pattern: str) -> list[str]:
    return pattern.partition("/")[0].split()


def selection_key(cards: Iterable[Card]) -> str:
    return " ".join(sorted(cards))


def targets(view: View[Any]) -> dict[str, list[str]]:
    """Each button that could make a legal move now, with the selections for which it would.

    With twins and jokers those are too many to list. So "4H 5H 6H/1" means any cards with these faces, of
    which up to one may be a joker instead.
    """
    accepted = defaultdict(list)
    if view.seat is not None and view.turn == view.seat and view.seat not in view.resigned:
        for action in rules.legal(view):
            button, cards = as_pressed(action)
            if faces := vars(action).get("faces"):
                accepted[button.rpartition(":")[0]].append(f"{' '.join(faces)}/{sum(map(is_joker, cards))}")
            else:
                accepted[button].append(selection_key(cards))
    return dict(accepted)


def accepts(accepted: Collection[str], cards: Cards) -> bool:
    """Whether a target would take these cards. `selection.js` does the same as they are lifted."""
    if "" in accepted or selection_key(cards) in accepted:
        return True
    naturals = {face(card) for card in cards if not is_joker(card)}
    jokers = sum(map(is_joker, cards))
    if not cards or len(naturals) + jokers < len(cards):
        return False
    patterns = ((faces.split(), most) for faces, _, most in (key.partition("/") for key in accepted) if most)
    return any(
        len(faces) == len(cards) and jokers <= int(most) and naturals <= {*faces} for faces, most in patterns
    )
