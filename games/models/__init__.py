from games.models.game import Game, Seat, names_at
from games.models.invitation import Invitation
from games.models.play import Move, Pile

__all__ = ["Game", "Invitation", "Move", "Pile", "Seat", "names_at"]
