"""Handing a mail to the mail server, and telling whose fault a refusal is."""

import re
import smtplib
import ssl
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.core.mail import EmailMessage, mailers

from games.correspondence import delivery
from games.correspondence.delivery import Cause, Undelivered
from games.models import Delivery, Site

PERMANENT_FAILURE = 500
# Servers also refuse the sender, or to relay, at the recipient's step. So an address is blamed only if the
# reply clearly does so: by a code of RFC 3463, or else in words.
NO_SUCH_ADDRESS = re.compile(
    r"^5\.(1\.(1|2|3|6|10)|2\.1)\b"
    r"|^(?!.*(sender|relay|auth))"
    r".*(no such|unknown (user|recipient)|user unknown|mailbox unavailable|unroute?able)",
    re.IGNORECASE,
)


def deliver(message: EmailMessage, user_id: int) -> None:
    """Raises Undelivered."""
    # Django would use this machine's own name, which spam filters hold against it.
    message.extra_headers.setdefault("Message-ID", make_msgid(domain=urlsplit(Site.get().url).hostname))
    try:
        with mailers.default as mailer:  # `message.send` would leave the socket open after a refused login.
            mailer.send_messages([message])
    except (OSError, ValueError) as error:
        failure = _explain(error, message.to[0])
        delivery.note_failure(Delivery.Channel.MAIL, user_id, failure)
        raise failure from error
    delivery.note_success(Delivery.Channel.MAIL)


def _explain(error: OSError | ValueError, address: str) -> Undelivered:
    match error:
        case smtplib.SMTPRecipientsRefused():
            ((code, reply),) = error.recipients.values()
        case smtplib.SMTPResponseException():
            code, reply = error.smtp_code, error.smtp_error  # type: ignore[assignment]
        case _:
            return Undelivered(_cause_without_reply(error), _without(address, str(error)))
    words = _without(address, reply.decode(errors="replace") if isinstance(reply, bytes) else reply)
    return Undelivered(_cause_of_reply(error, code, words), f"{code} {words}")


def _without(address: str, text: str) -> str:
    """The text is kept, and may outlive the player's account."""
    return re.sub(re.escape(address), "…", text, flags=re.IGNORECASE)


def _cause_without_reply(error: OSError | ValueError) -> Cause:
    match error:
        case ssl.SSLCertVerificationError():
            return Cause.CERTIFICATE
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return Cause.ENCRYPTION
        case ValueError():  # An address that SMTP cannot carry. The host's own were checked at the start.
            return Cause.ADDRESS
    return Cause.MAIL_UNREACHABLE


def _cause_of_reply(error: Exception, code: int, words: str) -> Cause:
    if "starttls" in words.lower():
        return Cause.ENCRYPTION
    if code < PERMANENT_FAILURE:
        return Cause.BUSY
    match error:
        case smtplib.SMTPAuthenticationError():
            return Cause.LOGIN
        case smtplib.SMTPDataError():
            return Cause.MESSAGE
        case smtplib.SMTPRecipientsRefused() if NO_SUCH_ADDRESS.search(words):
            return Cause.ADDRESS
    return Cause.SENDER
