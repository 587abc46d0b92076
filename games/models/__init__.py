from games.models.correspondence import Device, Notice, QueuedMail, Remark
from games.models.delivery import Delivery
from games.models.game import Game
from games.models.groups import Group, Member, SavedRules, Standing
from games.models.history import Career, Meeting, Result, Rivalry, Share
from games.models.lobby import Block, Invitation
from games.models.play import Move, Pile
from games.models.reviews import Review
from games.models.seat import Seat, names_at
from games.models.seat_requests import SeatRequest
from games.models.site import Site

__all__ = [
    "Block",
    "Career",
    "Delivery",
    "Device",
    "Game",
    "Group",
    "Invitation",
    "Meeting",
    "Member",
    "Move",
    "Notice",
    "Pile",
    "QueuedMail",
    "Remark",
    "Result",
    "Review",
    "Rivalry",
    "SavedRules",
    "Seat",
    "SeatRequest",
    "Share",
    "Site",
    "Standing",
    "names_at",
]
