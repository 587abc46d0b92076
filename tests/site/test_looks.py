"""Everyone's face and colour."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.urls import reverse

from accounts.looks import Colour, Face
from accounts.models import User
from tests.play.tables import dealt, page, waiting
from tests.site.test_art import ICONS, parts


def avatars(html):
    return set(
        re.findall(r'class="avatar (colour-\w+(?: bot| twin-\d)?)[^>]*><svg[^>]*><use href=".*?#(.*?)"', html)
    )


def choose(client, face, colour):
    return client.post(reverse("look"), {"face": face, "colour": colour})


def test_every_face_and_colour_is_drawn():
    assert {f"face-{face}" for face in Face} <= parts(ICONS).keys()
    styles = Path(finders.find("games/css/site-tokens.css")).read_text()
    assert set(re.findall(r"\.colour-(\w+)", styles)) == set(Colour.values)


def test_people_who_arrive_together_look_different(ann):
    guests = [User.objects.create_guest("Vi") for _ in Colour]
    assert len({guest.face for guest in guests}) == len({guest.colour for guest in guests}) == len(Colour)


def test_a_guest_keeps_their_look_at_every_table_and_in_any_seat(ben, client_for):
    vi = User.objects.create_guest("Vi")
    assert client_for(vi).get(reverse("look")).text.count('type="radio"') == len(Face) + len(Colour)
    assert "Select a valid choice" in choose(client_for(vi), "dragon", "pink").text
    choose(client_for(vi), "owl", "pink")
    games = [dealt(vi, ben), dealt(ben, vi), dealt(ben, vi, kind="snap")]
    paths = [reverse(name, args=[game.code]) for game in games for name in ("table", "game_log", "replay")]
    for path in [*paths, reverse("join", args=[waiting(vi).invite_code])]:
        assert ("colour-pink", "face-owl") in avatars(client_for(ben).get(path).text), path


def test_two_of_one_colour_keep_it_but_are_told_apart_and_a_bot_takes_another(ann, ben, client_for):
    for user in (ann, ben):
        choose(client_for(user), "fox", "blue")
    game = dealt(ann, ben, bots=["easy"])
    assert avatars(page(client_for(ann), game)) == {
        ("colour-blue", "face-fox"),
        ("colour-blue twin-1", "face-fox"),
        ("colour-red bot", "bot"),
    }
    chart = client_for(ann).get(reverse("replay", args=[game.code])).text
    lines = re.findall(r'<polyline class="chart-line (.*?)"', chart)
    assert lines == ["seat-0 colour-blue", "seat-1 colour-red", "seat-2 colour-blue"]
