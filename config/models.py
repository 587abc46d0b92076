from django.db import models


class KeyFingerprint(models.Model):
    """One row, by which processes that share a database know that they share a secret key."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
