"""Mail through a real SMTP server on loopback, set up as a host would: by EMAIL_URL."""

import re
from urllib.parse import quote

import pytest

from config.hosting import environment
from config.hosting.data_folder import HostError
from games.correspondence import trials
from games.models import Delivery
from tests.correspondence.playing import under_way, with_address

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")

LOGIN = ("cards@example.org", "seven#of/hearts?+")
CREDENTIALS = f"{LOGIN[0]}:{quote(LOGIN[1], safe='')}"


@pytest.fixture
def set_url(settings, monkeypatch):
    def apply(url):
        monkeypatch.setenv("EMAIL_URL", url)
        settings.MAILERS = {"default": environment.mailer()}

    return apply


@pytest.fixture
def provider(smtp, certificates, monkeypatch):
    def start(*, starttls):
        smtp.stop()
        smtp.start_as_a_provider(certificates, LOGIN, starttls=starttls)
        return smtp

    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "fullchain.pem"))
    return start


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps", "smtp+ssl"])
def test_a_notice_arrives_over_tls_with_a_login(calendar, provider, set_url, ann, ben, scheme):
    server = provider(starttls=scheme == "smtp+tls")
    set_url(f"{scheme}://{CREDENTIALS}@localhost:{server.port}")
    under_way(with_address(ann), ben)
    calendar.wait(minutes=5)
    ((when, message),) = server.received
    assert message["Subject"] == "Your turn in Rummy with Ben"
    assert Delivery.of("mail").succeeded_at == when


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("smtp+tls://cards:hunter2@localhost", "refused the login"),
        ("smtp+tls://localhost", "Put your login in EMAIL_URL"),
        (f"smtp+tls://{CREDENTIALS}@127.0.0.1", "certificate is not trusted"),
        (f"smtps://{CREDENTIALS}@localhost", "another kind of connection"),
        (f"smtp://{CREDENTIALS}@localhost", "another kind of connection"),
        ("smtp://localhost", "another kind of connection"),
    ],
)
def test_a_test_mail_says_what_to_put_right(provider, set_url, ann, url, advice):
    server = provider(starttls=True)
    set_url(f"{url}:{server.port}")
    outcome = trials.send_mail(with_address(ann))
    assert (outcome.sent, server.received) == (False, [])
    assert advice in outcome.message
    assert Delivery.of("mail").error == outcome.error != ""


def test_a_test_mail_needs_only_a_server_and_an_address(settings, smtp, ann):
    assert "Add an email address" in trials.send_mail(ann).message
    with_address(ann).emailaddress_set.update(verified=False)
    assert trials.send_mail(ann).sent
    assert [message["To"] for _, message in smtp.received] == ["ann@example.org"]
    smtp.stop()
    assert "did not answer" in trials.send_mail(ann).message
    settings.MAIL_ENABLED = False
    assert "until EMAIL_URL is set" in trials.send_mail(ann).message


@pytest.mark.parametrize(
    ("step", "reply", "kept", "host_is_told"),
    [
        ("refusal", "450 Try later", True, True),
        ("refusal", "554 5.7.1 <ann@example.org>: Relay access denied", True, True),
        ("refusal", "553 Sender address rejected", True, True),
        ("refusal", "550 5.1.0 Sender address rejected: User unknown", True, True),
        ("refusal", "550 No such mailbox", False, False),
        ("refusal", "550 5.1.1 User unknown in relay recipient table", False, False),
        ("rejection", "550 That looks like spam", False, True),
    ],
)
def test_a_refusal_is_put_down_to_its_cause(calendar, smtp, ann, ben, step, reply, kept, host_is_told):
    setattr(smtp, step, reply)
    under_way(with_address(ann), ben)
    calendar.wait(minutes=5)
    last = Delivery.of("mail")
    assert last.failing == host_is_told
    assert last.error == (reply.replace("ann@example.org", "…") if host_is_told else "")
    setattr(smtp, step, None)
    calendar.wait(hours=2)
    assert len(smtp.received) == kept
    assert Delivery.of("mail").failing == (host_is_told and not kept)


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtp://host", 25, None),
        ("smtp://host:587", 587, None),
        ("smtp://ann:pw@host:587", 587, "TLS"),
        ("smtp://host:465", 465, "SSL"),
        (" SMTP+TLS://host ", 587, "TLS"),
        ("smtp+tls://host:465", 465, "SSL"),
        ("smtps://host", 465, "SSL"),
        ("smtps://host:587", 587, "TLS"),
    ],
)
def test_the_scheme_and_the_port_fill_each_other_in(monkeypatch, url, port, security):
    monkeypatch.setenv("EMAIL_URL", url)
    found = environment.mailer()["OPTIONS"]
    assert found["port"] == port
    assert (found["use_tls"], found["use_ssl"]) == (security == "TLS", security == "SSL")


@pytest.mark.parametrize(
    ("rest", "refusal"),
    [
        *((f"ann:{word}@host", "write # as %23") for word in ("a#b", "12#34", "#", "12/34", "1?2", "a@b#c")),
        ("ann:pw@", "must name a server"),
        ("ann:pw@mail..example.org", "must name a server"),
        ("ann:s%C3%A9ven@host", "accents"),
    ],
)
def test_a_url_that_would_be_misread_is_refused(monkeypatch, rest, refusal):
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://{rest}")
    with pytest.raises(HostError, match=refusal):
        environment.mailer()


def test_the_link_to_unsubscribe_is_sent_as_plain_text(calendar, settings, smtp, ann, ben):
    """Mail programs do not decode this header, and it is longer than a line."""
    settings.PUBLIC_URL = "https://cards.example.org"
    under_way(with_address(ann), ben)
    calendar.wait(minutes=5)
    sent = dict(smtp.received[0][1].raw_items())["List-Unsubscribe"]
    assert re.fullmatch(r"<https://cards\.example\.org/stop/\S+>", sent.strip())


def test_the_sender_is_made_regular_or_refused(settings, monkeypatch, smtp, ann):
    monkeypatch.setenv("EMAIL_FROM", " Kaarte, by Ouma Hélène <cards@example.org> ")
    settings.DEFAULT_FROM_EMAIL = environment.mail_sender("")
    trials.send_mail(with_address(ann))
    (sender,) = smtp.received[0][1]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("Kaarte, by Ouma Hélène", "cards@example.org")
    monkeypatch.setenv("EMAIL_FROM", "Our Table")
    with pytest.raises(HostError, match="EMAIL_FROM"):
        environment.mail_sender("")
