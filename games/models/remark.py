from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game


class Remark(models.Model):
    """A line of table talk."""

    LONGEST = 300

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="remarks", db_index=False)
    text = models.CharField(max_length=LONGEST)
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["user", "said_at"], name="remark_rate"),)

    def __str__(self) -> str:
        return self.text
