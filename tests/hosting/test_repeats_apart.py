"""What is not a repeat, and what happens to forms when something fails."""

import pytest
from django.core.cache import caches
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

from games.models import Game, Remark
from tests.hosting.posts import Submission
from tests.hosting.scene import Scene
from tests.hosting.test_access import OURS


@pytest.fixture
def scene(db):
    return Scene()


@pytest.fixture
def taking_a_seat(scene):
    return Submission(Client(), reverse("join", args=[scene.games["waiting"].invite_code]), {"name": "Vi"})


def test_a_copy_of_the_form_does_not_get_a_stranger_the_login(scene, taking_a_seat):
    assert "sessionid" in taking_a_seat.send().cookies
    stranger = Client()
    stranger.get("/")
    for cookies in (Client().cookies, stranger.cookies):
        copied = taking_a_seat.send(cookies)
        assert (copied.status_code, "sessionid" in copied.cookies) == (403, False)


def test_the_same_form_rendered_again_acts_again(scene):
    game = scene.games["waiting"]
    for _ in range(2):
        Submission(scene.clients["player"], reverse("add_bot", args=[game.code]), {"level": "easy"}).send()
    assert game.seats.filter(bot="easy").count() == 2


def test_a_script_says_the_same_thing_again_with_a_new_key(scene):
    path = reverse("talk", args=[scene.games["running"].code])
    saying = Submission(scene.clients["player"], path, {"text": "Ha!"}, scripted=True)
    saying.send()
    saying.headers["Idempotency-Key"] = "another"
    saying.send()
    assert Remark.objects.count() == 2


def test_back_does_not_reuse_a_page_with_a_form(scene):
    assert "no-store" in scene.clients["player"].get("/new/rummy/?when=now")["Cache-Control"]


@pytest.mark.parametrize("scripted", [False, True])
def test_a_failure_is_not_remembered(scene, scripted):
    game = scene.games["running"]
    move = {"action": "draw_stock", "version": game.version}
    submission = Submission(scene.clients["player"], game.get_absolute_url(), move, scripted)

    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert submission.send().status_code == 503
    submission.send()
    assert Game.objects.get(pk=game.pk).version == game.version + 1


def test_forms_work_while_the_cache_does_not(scene, taking_a_seat, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    monkeypatch.setattr(caches["answers"], "add", fail)
    assert taking_a_seat.send().url == scene.games["waiting"].get_absolute_url()


def test_a_get_of_any_post_only_address_leads_to_a_page(scene):
    for route in OURS:
        path = scene.path(route, "waiting", "player")
        assert scene.clients["player"].get(path).status_code != 405, path
    table = scene.games["waiting"].get_absolute_url()
    for path, page in {
        f"{table}invite/": table,
        "/notices/unblock/1/": "/notices/",
        "/confirm/": "/",
    }.items():
        assert scene.clients["player"].get(path).url == page
