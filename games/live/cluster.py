"""Live rooms across processes. A room lives where its lock is held, and other processes relay to it.

There is one answer to any trouble with PostgreSQL or Redis: give up every room and socket, and come back under
a new name. Clients reconnect, and the store's version check stops an old owner that has not noticed yet.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from channels.layers import get_channel_layer
from django.conf import settings

from games.live import ownership, registry
from games.live.audience import Peer
from games.live.mailbox import LostMailError, Mailbox
from games.live.relay import FarRoom, Relay
from games.live.room import Room

logger = logging.getLogger(__name__)

MARK = ".kitchentable."  # in the name of every process
BEAT_SECONDS = 0.25
MOST_UNHEARD_BEATS = 12
PATIENCE_SECONDS = 3


class Member:
    """This process, as one of many."""

    def __init__(self) -> None:
        self._relay: Relay | None = None
        self._in_touch = asyncio.Event()

    async def join(self, game_id: int, peer: Peer) -> Room | FarRoom | None:
        """None if the socket should try again."""
        if not settings.CLUSTER:
            return registry.join(game_id, peer)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._in_touch.wait(), PATIENCE_SECONDS)
        if not (relay := self._relay):
            return None
        # Shielded, so that a socket which gives up cannot leave a lock taken and not noted.
        owner = await asyncio.shield(relay.locks.owner(game_id))
        if relay is not self._relay or owner is None:
            return None
        if game_id in relay.locks.held:
            return registry.join(game_id, peer)
        return relay.join(owner, game_id, peer)

    async def run(self, on_return: Callable[[], Awaitable[None]]) -> None:
        """Until cancelled. `on_return` is awaited whenever messages may have been missed."""
        while True:
            try:
                await self._take_part(on_return)
            except* LostMailError as errors:
                logger.warning("Live games will resume in a moment: %s.", errors.exceptions[0])
            except* Exception as errors:  # noqa: BLE001
                logger.error("Live games are waiting.", exc_info=errors.exceptions[0])
            await asyncio.sleep(4 * BEAT_SECONDS)

    async def _take_part(self, on_return: Callable[[], Awaitable[None]]) -> None:
        layer = get_channel_layer()
        mailbox = Mailbox(layer, await layer.new_channel(MARK))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(mailbox.keep_sending())
            tasks.create_task(mailbox.keep_receiving(lambda *item: relay.handle(*item)))
            async with ownership.locks(mailbox.name) as locks:
                relay = Relay(mailbox, locks)
                await on_return()
                try:
                    self._relay = relay
                    self._in_touch.set()
                    await _keep_beating(relay)
                finally:
                    self._relay = None
                    self._in_touch.clear()
                    relay.part_from(mailbox.correspondents)
                    await registry.close_all()


async def _keep_beating(relay: Relay) -> None:
    mailbox = relay.mailbox
    while mailbox.unheard_echoes <= MOST_UNHEARD_BEATS:
        known = mailbox.correspondents  # Taken first, or a process that starts meanwhile would seem gone.
        present = {name for name in await relay.locks.names_present() if MARK in name}
        if gone := known - present:
            relay.part_from(gone)
        for name in present:
            mailbox.post(name)
        await relay.locks.release_all_but(registry.rooms)
        await asyncio.sleep(BEAT_SECONDS)
    raise LostMailError("Redis has gone quiet")


member = Member()
