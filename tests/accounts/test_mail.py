import pytest
from django.test import Client

from tests.accounts.conftest import link_in, log_in, sign_up, who
from tests.server import free_port

EMAIL = "ann@example.com"
NEW_PASSWORD = {"password1": "nine of spades", "password2": "nine of spades"}


@pytest.fixture
def confirmed(client, mailoutbox):
    sign_up(client, "Ann", email=EMAIL)
    client.post(link_in(mailoutbox.pop()))
    return who(client)


def ask_for_reset(email=EMAIL):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True)


def break_mail(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()


def test_an_unconfirmed_address_gets_the_confirmation_and_nothing_else(client, mailoutbox):
    sign_up(client, "Ann", email=EMAIL)
    assert "We sent a link to ann@example.com" in client.get("/accounts/email/").text
    log_in(Client(), "Ann")
    ask_for_reset()
    ask_for_reset("stranger@example.com")
    assert [mail.subject for mail in mailoutbox] == ["Confirm your email address for Kitchen Table"]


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
    assert [link_in(mail).split("/accounts/")[0] for mail in mailoutbox] == [settings.PUBLIC_URL] * 2


def test_signing_up_survives_a_dead_mail_server(client, settings):
    break_mail(settings)
    sign_up(client, "Ann", email=EMAIL)
    page = client.get("/accounts/email/").text
    assert "could not send mail" in page
    assert "We sent" not in page


def test_a_reset_that_could_not_be_sent_says_so(confirmed, settings):
    break_mail(settings)
    page = ask_for_reset().text
    assert "could not send mail" in page
    assert "on its way" not in page


def test_without_mail_nothing_is_promised(client, settings, mailoutbox):
    settings.MAIL_ENABLED = False
    assert "reset" not in client.get("/accounts/signup/").text
    assert "sends no mail" in client.get("/accounts/password/reset/").text
    assert "on its way" not in ask_for_reset().text
    sign_up(client, "Ann", email="typo@example.com")
    assert "link" not in client.get("/accounts/email/").text.split("<main")[1]
    client.post("/accounts/email/", {"email": EMAIL, "action_add": ""})
    assert EMAIL in client.get("/accounts/preferences/").text
    assert mailoutbox == []
