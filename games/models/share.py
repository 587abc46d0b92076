from django.db import models
from django.urls import reverse

from games.models.game import Game, new_code


class Share(models.Model):
    """The link by which others may watch a game. Revoking deletes it, so the next link is a new one."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="share")
    code = models.CharField(max_length=24, unique=True, default=new_code, editable=False)

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.code])
