"""Every form, sent by the club's veteran. Each is undone afterwards, so no time here includes the disk's."""

import gc
import json
import time
from contextlib import contextmanager
from copy import deepcopy
from statistics import median

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core.cache import cache
from django.db import connection, transaction
from django.test import override_settings

from accounts.models import User
from config.hosting import startup
from tests.conftest import PASSWORD
from tests.hosting.posts import POSTS, filled_in, with_push
from tests.hosting.scene import Scene

# A real hash is slow on purpose, and would hide the rest of a form's cost.
QUICK_HASHER = "django.contrib.auth.hashers.MD5PasswordHasher"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def label(name, post):
    return f"{name}, from a {post.role}'s {'script' if post.scripted else 'form'}"


def milliseconds(scene, name, post):
    games, cookies = deepcopy(scene.games), deepcopy(scene.clients[post.role].cookies)
    cache.clear()  # of its rate limits
    with undone():
        submission = filled_in(scene, name, post)
        gc.collect(1)
        start = time.perf_counter()
        status = submission.send().status_code
        took = 1000 * (time.perf_counter() - start)
    assert status < 400, (name, status)
    scene.games, scene.clients[post.role].cookies = games, cookies
    return took


@override_settings(ALLOWED_HOSTS=["testserver"], PASSWORD_HASHERS=[QUICK_HASHER])
def describe(repeats):
    """Print, as JSON, each form's median milliseconds through the middleware and the view."""
    startup.prepare()
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as its own housekeeping soon would
    gc.disable()
    rows = [(name, post) for name, posts in POSTS.items() for post in posts]
    with undone(), with_push():
        EmailAddress.objects.all().delete()
        User.objects.filter(username__in=["ann", "ben"]).update(password=make_password(PASSWORD), email="")
        scene = Scene()
        rounds = [[milliseconds(scene, *row) for row in rows] for _ in range(repeats + 1)]
    times = zip(rows, *rounds[1:], strict=True)  # The first round only warms up.
    print(json.dumps({label(*row): median(each) for row, *each in times}))
