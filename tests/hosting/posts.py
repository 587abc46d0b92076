"""Every POST that the site takes, with what it needs in order to act in a Scene."""

import re
import secrets
from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import urlencode

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.core.signing import Signer
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import first_admin
from accounts.models import User
from games.correspondence import push, web_push
from games.correspondence.mail import UNSUBSCRIBE_SALT
from games.lobby import tables as lobby
from tests.conftest import PASSWORD
from tests.correspondence.services import Browser
from tests.hosting.test_access import OURS, anns_child, bens_seat, mums_seat, the_request
from tests.hosting.visitor import token_in

NEW_PASSWORD = "the queen of spades"


class Post(NamedTuple):
    """`prepare` is given the browser, Ann and the game. It may give another path, or more fields."""

    fields: dict
    stage: str
    role: str
    scripted: bool
    prepare: object


def form(stage="running", role="player", prepare=None, **fields):
    return Post(fields, stage, role, False, prepare)


def script(*args, **kwargs):
    return form(*args, **kwargs)._replace(scripted=True)


def both(*args, **kwargs):
    return [form(*args, **kwargs), script(*args, **kwargs)]


def seat_of_ben(browser, ann, game):
    return bens_seat(game)


def seat_of_mum(browser, ann, game):
    return mums_seat(game)


def request_for_it(browser, ann, game):
    return the_request(game)


def invite_sam(browser, ann, game):
    lobby.invite(game, ann, User.objects.find("Sam"))


def blocked_sam(browser, ann, game):
    return reverse("unblock", args=[ann.blocks.create(sender=User.objects.find("Sam")).pk])


def tomorrow(browser, ann, game):
    return {"until": timezone.localdate() + timedelta(days=1)}


def ann_is_away(browser, ann, game):
    User.objects.filter(pk=ann.pk).update(away_until=timezone.now() + timedelta(days=1))


def not_shared(browser, ann, game):
    game.share.delete()


def ben_has_spoken(browser, ann, game):
    ben = Client()
    ben.force_login(User.objects.find("Ben"))
    ben.post(reverse("talk", args=[game.code]), {"text": "Hello"})
    return {"remark": game.remarks.get().pk}


def ben_has_spoken_to_the_group(browser, ann, game):
    return {"remark": ann.memberships.get().group.remarks.create(user=User.objects.find("Ben")).pk}


def ben_in_the_group(browser, ann, game):
    return {"person": User.objects.find("Ben").memberships.get().pk}


def mia_by_her_face(browser, ann, game):
    return {"person": ann.children.get().pk}


def sam_joins_the_group(browser, ann, game):
    return {"member": ann.memberships.get().group.members.create(user=User.objects.find("Sam")).user_id}


def usual_choices(browser, ann, game):
    return {"size": 2}


def subscription(browser, ann, game):
    return Browser("http://127.0.0.1/push").subscription


def has_a_device(browser, ann, game):
    browser.post(reverse("add_device"), subscription(browser, ann, game))


def new_subscription(browser, ann, game):
    has_a_device(browser, ann, game)
    return subscription(browser, ann, game)


def unsubscribe_link(browser, ann, game):
    return reverse("unsubscribe", args=[Signer(salt=UNSUBSCRIBE_SALT).sign(str(ann.pk))])


def personal_link(browser, ann, game):
    return User.objects.create_guest("Mum").personal_link


def admin_link(browser, ann, game):
    return first_admin.new_link()


def has_an_address(browser, ann, game):
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True, primary=True)


def confirmation_link(browser, ann, game):
    address = EmailAddress.objects.create(user=ann, email="ann@example.com")
    return reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key])


def reset_link(browser, ann, game):
    key = [user_pk_to_url_str(ann), default_token_generator.make_token(ann)]
    return browser.get(reverse("account_reset_password_from_key", args=key)).url


def has_no_password(browser, ann, game):
    ann.set_unusable_password()
    ann.save()
    browser.force_login(ann)


def mia(browser, ann, game):
    return anns_child(game) | {"player": ann.children.get().pk}


def mia_is_playing(browser, ann, game):
    browser.post(reverse("switch_player"), mia(browser, ann, game))


def ben_is_anns_child(browser, ann, game):
    User.objects.filter(name="Ben").update(guardian=ann)


def ann_is_a_guest(browser, ann, game):
    User.objects.filter(pk=ann.pk).update(is_guest=True)


def ann_is_the_admin(browser, ann, game):
    User.objects.filter(pk=ann.pk).update(is_staff=True, is_superuser=True)


def admin_with_an_address(*scene):
    ann_is_the_admin(*scene)
    has_an_address(*scene)


def disabled_player(browser, ann, game):
    ann_is_the_admin(browser, ann, game)
    return reverse("rescue_player", args=[User.objects.create_user("Vi", is_active=False).pk])


TWICE = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
POSTS = {
    "new_table": [form(prepare=usual_choices)],
    "quick_game": [form(role=role, name="Vi", level="easy", opponents=1) for role in ("visitor", "player")],
    "join": [form("waiting", role, name="Vi") for role in ("visitor", "stranger")],
    "decline": [form("waiting", "stranger", invite_sam)],
    "block_sender": [form("waiting", "stranger", invite_sam)],
    "invite": [form("waiting", username="Sam")],
    "seat_family": [form("waiting", prepare=mia)],
    "add_bot": [form("waiting", level="easy")],
    "remove": [form("waiting", prepare=seat_of_ben)],
    "handicap": both("waiting", prepare=seat_of_ben, handicap=100),
    **{name: [form("waiting")] for name in ("start", "cancel", "leave", "change_link")},
    "unlist": [form("listed")],
    **{name: [form("asked", "visitor", seat_of_mum)] for name in ("ask_for_seat", "ask_by_invitation")},
    "seat_news": both("asked", prepare=request_for_it),
    "take_seat_back": [form("asked", "stranger")],
    "rematch": [form("finished")],
    "another_game": [form("finished", kind="snap")],
    "invite_contact": [form("waiting", prepare=sam_joins_the_group)],
    "start_group": [form(name="Ours")],
    "join_group": [form(role=role, name="Vi") for role in ("visitor", "stranger")],
    "group_game": [form(), form(save="yes")],
    "group_add_child": [form(prepare=mia_by_her_face)],
    **{name: [form(prepare=ben_in_the_group)] for name in ("group_remove", "group_appoint")},
    **{name: [form(name="Ours")] for name in ("group_change_link", "group_rename", "group_leave")},
    "group_talk": both(text="Hello"),
    "group_talk_read": [script(prepare=ben_has_spoken_to_the_group)],
    "group_talk_mute": both(muted="yes"),
    "table": both(action="draw_stock"),
    "arrange": both(),
    "next_round": both(round=1),
    "take_hand": both(prepare=ben_is_anns_child, seat=1),
    "own_device": [form(own="yes")],
    "seen": [script()],
    "stop": both(stop="yes", score="0–0"),
    "resign": [form()],
    **{name: both("overdue") for name in ("remind", "more_time", "cover")},
    "retire": both("overdue", seat=1),
    "reopen": [form("shelved")],
    "talk": both(text="Hello"),
    "talk_read": [script(prepare=ben_has_spoken)],
    "talk_mute": both(muted="yes"),
    "share": both(prepare=not_shared),
    "unshare": both(),
    "notices": [form(notices="daily", quiet_from="21:00", quiet_until="08:00", time_zone="UTC")],
    "away": [form(prepare=tomorrow)],
    "back": [form(prepare=ann_is_away)],
    "block": [form(username="Sam")],
    "unblock": [form(prepare=blocked_sam)],
    "offered": both(),
    "report_locale": [script(language="af")],
    "add_device": [script(prepare=subscription)],
    "renew_device": [script(prepare=new_subscription)],
    "forget_device": [script(prepare=has_a_device)],
    "unsubscribe": [script(role="visitor", prepare=unsubscribe_link)],  # Its own form has no token.
    "set_language": [form(language="af")],
    "preferences": [form(name="Ouma")],
    "look": [form(face="owl", colour="blue")],
    "switch_player": [form(prepare=mia)],
    "unlock": [form(prepare=mia_is_playing, password=PASSWORD)],
    "children": [form(name="Leo")],
    "change_pin": [form(prepare=ann_is_a_guest, pin="2468")],
    "child": [form(name="Mimi", face="owl", colour="pink")],
    "give_account": [form(username="Mia", password1=PASSWORD)],
    "delete_child": [form()],
    "delete_account": [form(password=PASSWORD)],
    "guest_link": [form(role="visitor", prepare=personal_link)],
    "first_admin": [form(prepare=admin_link)],
    "choose_signup": [form(prepare=ann_is_the_admin, signup="closed")],
    "send_test": [form(prepare=admin_with_an_address, channel="mail")],
    "rescue_player": [form(prepare=disabled_player)],
    "account_signup": [form(role="visitor", username="Vi", password1=PASSWORD)],
    "account_login": [form(role="visitor", login="Ann", password=PASSWORD)],
    "account_logout": [form()],
    "account_email": [form(action_add="", email="ann@example.com")],
    "account_confirm_email": [form(prepare=confirmation_link)],
    "account_change_password": [form(oldpassword=PASSWORD, **TWICE)],
    "account_set_password": [form(prepare=has_no_password, **TWICE)],
    "account_reset_password": [form(role="visitor", prepare=has_an_address, email="ann@example.com")],
    "account_reset_password_from_key": [form(role="visitor", prepare=reset_link, **TWICE)],
}
ONLY_READ = {"hint", "confirm", "all_records", "all_results", "child_records", "child_results", "account"}
ONLY_READ |= {"all_groups", "child_groups", "enter_link", "download_backup"}
ONLY_READ |= {"all_reviews", "child_reviews"}
ONLY_READ |= {"pads"}  # It only sets a cookie.


@contextmanager
def with_push():
    with (
        patch.object(push, "enabled", lambda: True),
        patch.object(web_push, "SERVICES", re.compile("http://127.0.0.1/push")),
    ):
        yield


class Submission:
    """A form as a browser has rendered and filled it in, to be sent any number of times."""

    def __init__(self, browser, path, fields, scripted=False):
        token = token_in(browser.get("/how-to-play/").text)
        self.path, self.body = path, urlencode({"csrfmiddlewaretoken": token, **fields})
        self.cookies = deepcopy(browser.cookies)
        self.headers = {"HX-Request": "true", "Idempotency-Key": secrets.token_hex()} if scripted else {}

    def send(self, cookies=None):
        client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        client.cookies = deepcopy(self.cookies if cookies is None else cookies)
        return client.post(self.path, self.body, "application/x-www-form-urlencoded", headers=self.headers)


def filled_in(scene, name, post):
    browser, game = scene.clients[post.role], scene.games[post.stage]
    path = scene.path((name, dict(OURS)[name]), post.stage, post.role)
    fields = {"version": game.version, **post.fields}
    match post.prepare and post.prepare(browser, User.objects.find("Ann"), game):
        case str(other_path):
            path = other_path
        case dict(more):
            fields |= more
    return Submission(browser, path, fields, post.scripted)
