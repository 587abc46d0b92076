"""A socket in one process and its room in another. Each end stands in for the other."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from games.live import registry
from games.live.audience import Claim, Peer
from games.live.clock import clock
from games.live.cluster.mailbox import Mailbox
from games.live.cluster.ownership import Locks
from games.live.protocol import Close, Message, encode
from games.live.room import Room

# Reaction times are taken at the socket. The room only has to wait this much longer for them.
RELAY_DELAY_MS = 25
SETTLE_SECONDS = 4  # by when a process that has not answered has lost its lease


@dataclass(eq=False)
class RemoteRoom:
    relay: Relay
    owner: str
    key: int
    peer: Peer
    flip_at: float = 0
    settling: asyncio.Task[None] | None = None

    def deliver(self, frame: str, flip: int | None) -> None:
        if flip is not None:
            self.flip_at = clock()
        self.peer.deliver(frame, flip)

    async def settle(self, wait: float) -> None:
        """Messages keep their order, so the owner gets the socket's call, if any, before this answer."""
        await clock.sleep_until(self.flip_at + wait)
        self.relay.mailbox.post(self.owner, ("settled", self.key))

    def receive(self, peer: Peer, message: Message) -> None:
        # As text, because a client's JSON can hold values that the layer cannot carry.
        self.relay.mailbox.post(self.owner, ("receive", self.key, encode(message)))

    def measured(self) -> None:
        self.relay.mailbox.post(self.owner, ("measured", self.key, self.peer.allowance))

    def leave(self, peer: Peer) -> None:
        if self.relay.remote_rooms.pop(self.key, None):
            self.relay.mailbox.post(self.owner, ("leave", self.key))


@dataclass(eq=False)
class RemotePeer:
    relay: Relay
    process: str
    key: int
    claim: Claim
    allowance: int
    settled: asyncio.Event = field(default_factory=asyncio.Event)

    def deliver(self, frame: str, flip: int | None = None) -> None:
        self.relay.mailbox.post(self.process, ("deliver", self.key, frame, flip))

    def dismiss(self, code: Close) -> None:
        self.relay.remote_peers.pop((self.process, self.key), None)
        self.relay.mailbox.post(self.process, ("dismiss", self.key, int(code)))

    async def settle(self, wait: float) -> None:
        """The socket's process may have stalled while ours did not, so it is asked."""
        self.settled.clear()
        self.relay.mailbox.post(self.process, ("settle", self.key, wait))
        with suppress(TimeoutError):
            async with asyncio.timeout(SETTLE_SECONDS):
                await self.settled.wait()


class Relay:
    def __init__(self, mailbox: Mailbox, locks: Locks) -> None:
        self.mailbox = mailbox
        self.locks = locks
        self.remote_rooms: dict[int, RemoteRoom] = {}
        self.remote_peers: dict[tuple[str, int], tuple[RemotePeer, Room]] = {}
        self._keys = count()

    def join(self, owner: str, game_id: int, peer: Peer) -> RemoteRoom:
        key = next(self._keys)
        self.remote_rooms[key] = RemoteRoom(self, owner, key, peer)
        self.mailbox.post(owner, ("join", key, game_id, peer.allowance, *peer.claim))
        return self.remote_rooms[key]

    def handle(self, process: str, kind: str, key: int, *values: Any) -> None:
        if kind == "join":
            game_id, allowance, *claim = values
            self._admit(game_id, RemotePeer(self, process, key, Claim(*claim), allowance + RELAY_DELAY_MS))
        elif kind in {"deliver", "settle", "dismiss"}:
            if room := self.remote_rooms.get(key):
                self._from_room(room, kind, *values)
        elif found := self.remote_peers.get((process, key)):
            self._from_socket(*found, kind, *values)

    def _from_room(self, room: RemoteRoom, kind: str, *values: Any) -> None:
        match kind:
            case "deliver":
                room.deliver(*values)
            case "settle":
                room.settling = asyncio.create_task(room.settle(*values))
            case "dismiss":
                del self.remote_rooms[room.key]
                room.peer.dismiss(Close(*values))

    def _from_socket(self, peer: RemotePeer, room: Room, kind: str, *values: Any) -> None:
        match kind:
            case "receive":
                room.receive(peer, json.loads(*values))
            case "measured":
                peer.allowance = values[0] + RELAY_DELAY_MS
                room.measured()
            case "settled":
                peer.settled.set()
            case "leave":
                del self.remote_peers[peer.process, peer.key]
                peer.settled.set()
                room.leave(peer)

    def disconnect_from(self, processes: set[str]) -> None:
        """Their sockets have gone, and ours must reconnect to find their rooms' next owners."""
        for process, key in list(self.remote_peers):
            if process in processes:
                self.handle(process, "leave", key)
        for key, room in list(self.remote_rooms.items()):
            if room.owner in processes:
                self.handle(room.owner, "dismiss", key, Close.RECONNECT)
        self.mailbox.forget(processes)

    def _admit(self, game_id: int, peer: RemotePeer) -> None:
        if game_id in self.locks.held:
            self.remote_peers[peer.process, peer.key] = (peer, registry.join(game_id, peer))
        else:
            peer.dismiss(Close.RECONNECT)
