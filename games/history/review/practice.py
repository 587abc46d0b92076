"""A turning point played again. Nothing is stored, and no card is shown that was hidden then."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from games.catalog.shared.interface import Decision
from games.engine import rounds, rules
from games.engine.actions import Action
from games.engine.cards import face
from games.engine.shuffles import keyed_shuffle
from games.engine.view import View, redact_log, view
from games.history.review.analysis import Moment
from games.history.review.decisions import judge_of, settles
from games.models import Game, Seat
from games.play import store, turns

type Grade = Literal["best", "sound", "same", "mistake"]


class Practice:
    def __init__(self, game: Game, seats: Sequence[Seat], seat: int, moment: Moment) -> None:
        log = store.log(game, end=moment["start"] - 1)
        table = turns.table_at(game, seats, log)
        self.log = redact_log(rounds.moves_of_round(table, log), seat)
        # Any other open rounds have no part in it.
        self._table = replace(table, rules={**table.rules, "side_by_side": 1}, parked=(), mover=None)
        self._shuffle, self._seat, self._moment = keyed_shuffle(game.seed_bytes), seat, moment
        self._first, self._start = self.view, (self._table, self.log)

    @property
    def view(self) -> View[Any]:
        return view(self._table, self._seat)

    def play(self, action: Action) -> Grade | None:
        """None while there is more to do, as after laying a meld. A mistake puts the position back.

        An illegal action raises a Refusal.
        """
        after, move = rules.apply(self._table, action, self._shuffle)
        if not settles(action, after):
            self._table = after
            self.log = [*self.log, *redact_log([move], self._seat)]
            return None
        verdict = judge_of(after.kind).judge(Decision(self._first, self.view, action, self.log))
        if verdict and verdict.better:
            self._table, self.log = self._start
            return "same" if _alike(action, self._moment["played"]) else "mistake"
        wins = after.scores[self._seat] > self._table.scores[self._seat]
        return "best" if wins or _alike(action, self._moment["better"][0]) else "sound"


def _alike(action: Action, stored: dict[str, Any]) -> bool:
    """Twins are as good as each other."""
    one, other = ({**each, "card": face(each.get("card") or "-")} for each in (action.as_json(), stored))
    return one == other
