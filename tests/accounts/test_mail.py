import sys
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.correspondence import outbox, sweep
from games.models import QueuedMail
from tests.accounts.conftest import link_in, log_in, sign_up, who
from tests.correspondence.conftest import smtp  # noqa: F401
from tests.server import free_port

EMAIL = "ann@example.com"
NEW_PASSWORD = {"password1": "nine of spades", "password2": "nine of spades"}


def send_mail(**later):
    sweep.tick(timezone.now() + timedelta(**later))


@pytest.fixture
def confirmed(client, mailoutbox):
    sign_up(client, "Ann", email=EMAIL)
    send_mail()
    client.post(link_in(mailoutbox.pop()))
    return who(client)


def ask_for_reset(email=EMAIL, browser=None):
    page = (browser or Client()).post("/accounts/password/reset/", {"email": email}, follow=True)
    send_mail()
    return page


def break_mail(settings):
    settings.MAILERS = {"default": {"OPTIONS": {"host": "127.0.0.1", "port": free_port()}}}


def test_an_unconfirmed_address_gets_the_confirmation_and_nothing_else(client, mailoutbox):
    sign_up(client, "Ann", email=EMAIL)
    assert "We are sending a link to ann@example.com" in client.get("/accounts/email/").text
    log_in(Client(), "Ann")
    ask_for_reset()
    ask_for_reset("stranger@example.com")
    assert [mail.subject for mail in mailoutbox] == ["Confirm your email address for Kitchen Table"]


def test_an_address_that_is_taken_is_refused_at_once(confirmed, ben, client_for, mailoutbox):
    page = client_for(ben).post(
        "/accounts/email/", {"email": f" {EMAIL.upper()}", "action_add": ""}, follow=True
    )
    send_mail()
    assert "There is already an account with that email address." in page.text
    assert mailoutbox == []


def test_a_reset_link_works_once(confirmed, mailoutbox):
    assert "on its way" in ask_for_reset(" ANN@example.com ").text
    browser = Client()
    browser.post(browser.get(link_in(mailoutbox[0])).url, NEW_PASSWORD)
    assert who(browser) == confirmed
    assert who(browser).check_password("nine of spades")
    assert "has been used" in Client().get(link_in(mailoutbox[0])).text


def test_a_guest_who_resets_a_password_is_not_parted_from_their_games(confirmed, mailoutbox, client_for, mum):
    ask_for_reset()
    browser = client_for(mum)
    assert "as Mum will move" in browser.get(link_in(mailoutbox[0]), follow=True).text


def test_a_new_address_replaces_the_old_once_confirmed(client, confirmed, mailoutbox):
    client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    send_mail()
    assert who(client).email == EMAIL
    assert "Use new@example.com" in client.get(link_in(mailoutbox[0])).text
    client.post(link_in(mailoutbox[0]))
    assert who(client).email == "new@example.com"


def test_an_address_can_be_removed(client, confirmed):
    client.post("/accounts/email/", {"email": EMAIL, "action_remove": ""})
    assert who(client).email == ""


def test_links_use_the_public_address(confirmed, mailoutbox, settings):
    settings.PUBLIC_URL = "https://cards.example.org:8443"
    ask_for_reset()
    sign_up(Client(), "Ben", email="ben@example.com")
    send_mail()
    assert [link_in(mail).split("/accounts/")[0] for mail in mailoutbox] == [settings.PUBLIC_URL] * 2


def test_a_request_sends_nothing_itself_and_mail_goes_once(client, mailoutbox):
    sign_up(client, "Ann", email=EMAIL)
    client.post("/accounts/email/", {"email": EMAIL, "action_send": ""})
    assert mailoutbox == []
    send_mail()
    send_mail(hours=1)
    (mail,) = mailoutbox
    assert link_in(mail) in mail.alternatives[0].content
    assert not QueuedMail.objects.exists()


def test_a_confirmation_waits_for_the_mail_server_and_the_page_says_so(client, smtp):  # noqa: F811
    smtp.stop()
    sign_up(client, "Ann", email=EMAIL)
    send_mail()
    assert "could not send the mail yet" in client.get("/accounts/email/").text
    smtp.start()
    send_mail(minutes=2)
    assert [mail["To"] for _, mail in smtp.received] == [EMAIL]
    assert "could not send" not in client.get("/accounts/email/").text


def test_a_refused_address_is_not_tried_again_until_its_owner_asks(client, smtp):  # noqa: F811
    smtp.refusal = "550 No such user"
    sign_up(client, "Ann", email=EMAIL)
    send_mail()
    assert "Check the address" in client.get("/accounts/email/").text
    smtp.refusal = None
    send_mail(hours=2)
    assert smtp.received == []
    assert (
        "Check the address"
        not in client.post("/accounts/email/", {"email": EMAIL, "action_send": ""}, follow=True).text
    )
    send_mail()
    assert len(smtp.received) == 1


def test_a_reset_that_could_not_be_sent_says_so_on_every_reload(confirmed, settings):
    break_mail(settings)
    ask_for_reset(browser=(browser := Client()))
    for hours, truth in [(1, "could not send the mail yet"), (25, "Check the address")]:
        send_mail(hours=hours)
        for _reload in range(2):
            page = browser.get("/accounts/password/reset/done/").text
            assert truth in page
            assert "on its way" not in page
            assert f'value="{EMAIL}"' in page
    assert QueuedMail.objects.values_list("text", "html").get() == ("", "")


def test_nothing_is_on_its_way_to_someone_who_never_asked(client):
    assert "on its way" not in client.get("/accounts/password/reset/done/").text


def test_an_unknown_address_gets_the_same_page(db):
    assert "on its way" in ask_for_reset("stranger@example.com").text


def test_mail_that_a_dying_server_had_claimed_goes_later(client, mailoutbox, monkeypatch):
    sign_up(client, "Ann", email=EMAIL)
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            send_mail()
    send_mail()
    assert mailoutbox == []
    send_mail(seconds=outbox.LEASE.seconds + 1)
    assert len(mailoutbox) == 1


def test_mail_for_a_removed_address_is_dropped(client, mailoutbox):
    sign_up(client, "Ann", email=EMAIL)
    client.post("/accounts/email/", {"email": EMAIL, "action_remove": ""})
    send_mail()
    assert mailoutbox == []


def test_without_mail_nothing_is_promised(client, settings, mailoutbox):
    settings.MAIL_ENABLED = False
    assert "reset" not in client.get("/accounts/signup/").text
    assert "sends no mail" in client.get("/accounts/password/reset/").text
    assert "on its way" not in ask_for_reset().text
    sign_up(client, "Ann", email="typo@example.com")
    assert "link" not in client.get("/accounts/email/").text.split("<main")[1]
    client.post("/accounts/email/", {"email": EMAIL, "action_add": ""})
    assert EMAIL in client.get("/accounts/preferences/").text
    send_mail()
    assert mailoutbox == []
