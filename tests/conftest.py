import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User

PASSWORD = "seven of hearts"


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", password=PASSWORD)


@pytest.fixture
def ben(db):
    return User.objects.create_user("Ben", password=PASSWORD)


@pytest.fixture
def cara(db):
    return User.objects.create_user("Cara", password=PASSWORD)


@pytest.fixture
def client_for(db):
    def logged_in(user):
        client = Client()
        client.force_login(user)
        return client

    return logged_in
