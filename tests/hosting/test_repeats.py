"""Every POST, sent twice together and again in turn. A new one fails the first test until it has a row."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core import mail
from django.db import connection
from django.test import Client

from config.middleware import repeats
from tests.hosting.posts import ONLY_READ, POSTS, filled_in, with_push
from tests.hosting.scene import Scene
from tests.hosting.test_access import OURS
from tests.server import PATIENCE_SECONDS


@pytest.fixture
def scene(db):
    with with_push():
        yield Scene()


def everything():
    return [list(model.objects.order_by("pk").values()) for model in apps.get_models()], len(mail.outbox)


def answer(response):
    return response.status_code, dict(response.headers), response.cookies.output(), response.content


def send_together(submission, monkeypatch):
    """The repeat arrives just as the first reaches the database, which the repeat must never touch."""
    waiting, repeat = threading.Event(), []
    monkeypatch.setattr(repeats, "time", SimpleNamespace(sleep=lambda seconds: waiting.set()))

    def send_again():
        try:
            with connection.execute_wrapper(lambda *query: pytest.fail("The repeat acted too.")):
                return submission.send()
        finally:
            waiting.set()

    def overlap(execute, *query):
        if not repeat:
            repeat.append(threads.submit(send_again))
            assert waiting.wait(PATIENCE_SECONDS)
        return execute(*query)

    with ThreadPoolExecutor() as threads, connection.execute_wrapper(overlap):
        return submission.send(), repeat[0].result()


def test_every_address_that_takes_a_post_has_a_row(scene):
    takes_post = set()
    for route in OURS:
        if Client().post(scene.path(route, "running", "player")).status_code != 405:
            takes_post.add(route[0])
    assert takes_post == POSTS.keys() | ONLY_READ


@pytest.mark.parametrize(
    ("name", "post"),
    [
        pytest.param(name, post, id=f"{name}-{post.role}-{'script' if post.scripted else 'form'}")
        for name, posts in POSTS.items()
        for post in posts
    ],
)
def test_it_acts_once_and_each_repeat_gets_the_first_answer(scene, monkeypatch, name, post):
    submission = filled_in(scene, name, post)
    before = everything()

    first, together = send_together(submission, monkeypatch)
    after = everything()
    assert first.status_code < 400
    assert after != before
    # The browser may or may not have taken the first answer's cookies by the time of a later repeat.
    for repeat in (together, submission.send(), submission.send(first.client.cookies)):
        assert answer(repeat) == answer(first)
    assert everything() == after
