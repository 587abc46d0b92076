"""All timed work. It lives in due-time columns, so any number of processes can do it, and die doing it."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from asgiref.sync import sync_to_async
from django.db import close_old_connections
from django.utils import timezone

from games.correspondence import account_mail, downtime, due_games, outbox
from games.lobby import guests

type Job = Callable[[datetime], bool]  # does one piece of work, or says that none is due

DEADLINE_JOBS: Sequence[Job] = (
    due_games.process_next_due_game,
    guests.delete_idle,
    downtime.delete_expired_logins,
)
JOBS: Sequence[Job] = (*DEADLINE_JOBS, outbox.push_next, outbox.mail_next, account_mail.send_next)
SECONDS_BETWEEN_TICKS = 5
SECONDS_BETWEEN_ACCOUNT_MAIL = 1  # Somebody is waiting for it.
MAX_JOBS_A_TICK = 1_000_000

logger = logging.getLogger(__name__)


def tick(now: datetime, jobs: Sequence[Job] = JOBS, most: int = MAX_JOBS_A_TICK) -> int:
    """Do what is due, up to `most` pieces of each job. Gives the number done."""
    done = 0
    for job in jobs:
        for _ in range(most):
            if not job(now):
                break
            done += 1
    return done


async def run() -> None:
    """Tick until cancelled. Each sender has a thread, so one that hangs holds up nothing else."""

    def keep_time() -> int:
        now = timezone.now()
        downtime.give_back_downtime(now)
        return tick(now, DEADLINE_JOBS, most=1)

    await asyncio.gather(
        _repeat(keep_time),
        _repeat(lambda: tick(timezone.now(), [outbox.push_next], most=1)),
        _repeat(lambda: tick(timezone.now(), [outbox.mail_next], most=1)),
        _repeat(lambda: account_mail.send_next(timezone.now()), SECONDS_BETWEEN_ACCOUNT_MAIL),
    )


async def _repeat(work: Callable[[], int], rest: float = SECONDS_BETWEEN_TICKS) -> None:
    """A piece at a time, so that the server can stop between any two."""

    def guarded() -> int:
        try:
            if done := work():
                return done
        except Exception:
            logger.exception("Timed work failed, and will be tried again")
        close_old_connections()
        return 0

    # Through sync_to_async, a broadcast sent from the thread finds its way back to this event loop.
    thread = ThreadPoolExecutor(1, "sweep")
    in_thread = sync_to_async(guarded, thread_sensitive=False, executor=thread)
    try:
        while True:
            if not await in_thread():
                await asyncio.sleep(rest)
    finally:
        thread.shutdown(wait=False)
