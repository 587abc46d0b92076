"""The one-time link that `serve` prints while the site has no admin."""

import secrets

from django.core.cache import cache
from django.urls import reverse

from accounts.models import User


def new_link() -> str | None:
    if _has_admin():
        return None
    key = secrets.token_urlsafe(16)
    cache.set(f"first-admin:{key}", True, timeout=None)
    return reverse("first_admin", args=[key])


def is_open(key: str) -> bool:
    return cache.has_key(f"first-admin:{key}") and not _has_admin()


def claim(key: str, user: User) -> bool:
    # Of two people who use the link at once, only one deletes the key.
    if not cache.delete(f"first-admin:{key}"):
        return False
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    return True


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()
