from games.models.game import Game, Seat
from games.models.invitation import Invitation
from games.models.play import Move, Pile

__all__ = ["Game", "Invitation", "Move", "Pile", "Seat"]
