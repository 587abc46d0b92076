"""Sending notices. A player's are claimed together, go as one message, and are deleted only afterwards."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone, translation

from accounts.models import User
from games.correspondence import compose, due_games, mail, push, quiet_hours, reach
from games.correspondence.delivery import Undelivered
from games.models import Game, Notice
from games.models.correspondence import GRACE
from games.play import locks

LEASE = timedelta(minutes=5)  # after which a claim is taken to have died with its process
FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
MAX_FAILURES = 24 * 14
REMINDERS_TOGETHER = timedelta(hours=3)

type Claimed = QuerySet[Notice]

logger = logging.getLogger(__name__)


def push_next(now: datetime) -> bool:
    """Every notice comes here first. False if none is due."""
    return _send_next(now, _push, by_mail=False)


def mail_next(now: datetime) -> bool:
    return _send_next(now, _mail, by_mail=True)


def retry_delay(failures: int) -> timedelta:
    doublings: int = min(2**failures, LONGEST_RETRY // FIRST_RETRY)
    return FIRST_RETRY * doublings


def _send_next(
    now: datetime, send: Callable[[User, list[Notice], Claimed, datetime], None], *, by_mail: bool
) -> bool:
    queue = Notice.objects.filter(by_mail=by_mail)
    first = queue.filter(due_at__lte=now).select_related("user").order_by("due_at").first()
    if first is None:
        return False
    user, claim = first.user, uuid4()
    claimed = user.pending_notices.filter(claim=claim)

    def take() -> None:
        free = queue.filter(Q(claim=None) | Q(due_at__lte=now), user=user)
        with locks.writing():
            # A long tick leaves `now` behind, and the lease has to outlast the sending.
            free.update(claim=claim, due_at=max(now, timezone.now()) + LEASE)

    take()
    try:
        if not _ready(user, claimed, now):
            return True
        if not by_mail:
            _add_upcoming(user, claimed, now)
            take()
        if notices := _drop_outdated(user, claimed):
            language = user.adult.language or settings.LANGUAGE_CODE
            with translation.override(language), timezone.override(user.adult.zone):
                send(user, notices, claimed, now)
    except Undelivered as failure:
        if failure.worth_retrying:
            _retry_later(claimed, now)
        else:
            with locks.writing():
                claimed.delete()
    except Exception:
        logger.exception("Could not send a notice to user %d", user.pk)
        _retry_later(claimed, now)
    return True


def _ready(user: User, claimed: Claimed, now: datetime) -> bool:
    """Whether a message should go now. If not, the notices are dropped or put back."""
    if not (notices := _drop_outdated(user, claimed)):
        return False
    since = min(notice.ready_at for notice in notices)
    deadlines = (notice.game.deadline for notice in notices if notice.kind == Notice.Kind.REMINDER)
    deadline = min((each for each in deadlines if each and each > now), default=None)
    allowed_at = quiet_hours.next_allowed_time(user.adult, since, max(now, since), deadline)
    if allowed_at > now:
        with locks.writing():
            claimed.update(claim=None, due_at=allowed_at)
    return allowed_at <= now


def _drop_outdated(user: User, claimed: Claimed) -> list[Notice]:
    """Drop what is no longer news, and give the rest."""
    notices = list(claimed.select_related("game").order_by("pk"))
    fresh = compose.still_relevant(user, notices) if user.is_active and reach.reachable(user) else []
    if len(fresh) < len(notices):
        with locks.writing():
            claimed.exclude(pk__in=[notice.pk for notice in fresh]).delete()
    return fresh


def _add_upcoming(user: User, claimed: Claimed, now: datetime) -> None:
    """A message is going anyway, so let it carry the notices that would soon follow it."""
    due_games.post_notices_early(user.pk, Game.DueAction.NOTIFY, now + GRACE, now)
    if claimed.filter(kind=Notice.Kind.REMINDER).exists():
        due_games.post_notices_early(user.pk, Game.DueAction.REMIND, now + REMINDERS_TOGETHER, now)


def _push(user: User, notices: list[Notice], claimed: Claimed, now: datetime) -> None:
    try:
        sent = push.send(user, notices)
    except Undelivered:
        if not mail.address_of(user.adult):
            raise
        sent = False
    with locks.writing():
        if sent:
            claimed.delete()
        else:
            claimed.update(by_mail=True, claim=None, due_at=now)


def _mail(user: User, notices: list[Notice], claimed: Claimed, now: datetime) -> None:
    mail.send(user, notices)
    with locks.writing():
        claimed.delete()


def _retry_later(claimed: Claimed, now: datetime) -> None:
    with locks.writing():
        claimed.filter(failures__gte=MAX_FAILURES).delete()
        for notice in claimed.all():
            notice.claim, notice.due_at = None, now + retry_delay(notice.failures)
            notice.failures += 1
            notice.save(update_fields=["claim", "due_at", "failures"])
