"""Guests play under a name alone. A personal link stands in for their password."""

from django.contrib.auth import login
from django.http import HttpRequest

from accounts.limits import limit
from accounts.models import User


def start_guest(request: HttpRequest, name: str) -> User:
    limit(request, "start_guest")
    guest = User.objects.create_guest(name)
    login(request, guest)
    return guest


def current_guest(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and user.is_guest else None
