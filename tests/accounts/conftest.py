import re

import pytest

from accounts.models import User
from tests.conftest import PASSWORD


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def mum():
    return User.objects.create_guest("Mum")


def sign_up(client, username, **fields):
    return client.post("/accounts/signup/", {"username": username, "password1": PASSWORD, **fields})


def log_in(client, login, password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})


def who(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]
