"""Does the quicker hand win? Two equal players race at Slapjack, one on a good link and one on a bad one."""

import argparse
import asyncio
import gc
import json
import signal
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from math import log, nan
from random import Random
from statistics import median

from websockets.exceptions import ConnectionClosed

from games.live.protocol import Close
from games.live.referee import allowance
from tests.bench.kit.figures import Figure
from tests.bench.kit.proxy import DelayingProxy
from tests.bench.kit.site import new_player, room_socket, serving
from tests.live.tables import start_game

FAST, SLOW = 0, 1  # their seats
LINKS = {FAST: (20, 0), SLOW: (250, 20)}  # round trip, and jitter each way
CLEAR_LEAD_MS = 20
HOUSE = {"pace": "quick", "auto_flip": True}
ROOMS = 120
CHEATING_ROOMS_A_LINK = 4
CONNECTIONS_A_GAME = 5
JOINING_SECONDS = 10
STALL_SECONDS = (0.3, 3)
SECONDS_BETWEEN_STALLS = (0.5, 2)
SECONDS_A_RACE = 40  # in one room: three times the usual, to bound the run


@dataclass
class Race:
    proxies: list
    cheat: int | None  # the seat that claims zero
    reactions: dict = field(default_factory=dict)  # as they really were
    pressed_at: dict = field(default_factory=dict)
    judged: dict = field(default_factory=dict)
    winner: int | None = None

    @property
    def quicker(self):
        return min(self.reactions, key=self.reactions.get)

    @property
    def is_clear(self):
        return abs(self.reactions[FAST] - self.reactions[SLOW]) >= CLEAR_LEAD_MS

    def overlaps(self, start, end):
        """From the first sight of the jack until the last call has reached the server."""
        seen = min(self.pressed_at[seat] - self.reactions[seat] / 1000 for seat in LINKS)
        return seen < end and start < max(self.pressed_at[seat] + LINKS[seat][0] / 2000 for seat in LINKS)

    @property
    def first_packet(self):
        return min(LINKS, key=lambda seat: self.proxies[seat].arrival(self.pressed_at[seat]))


class Trial:
    def __init__(self, port, wanted):
        self.port = port
        self.wanted = wanted
        self.rng = Random(1)
        self.races = []
        self.honest_verdicts = 0
        self.reconnections = 0

    async def run(self, rooms, cheating_rooms=CHEATING_ROOMS_A_LINK, slowdown=1):
        cheats = [None] * len(rooms[2 * cheating_rooms :]) + [FAST, SLOW] * cheating_rooms
        patience = 60 + slowdown * SECONDS_A_RACE * self.wanted / cheats.count(None)
        async with asyncio.timeout(patience):
            await asyncio.gather(*map(self.keep_playing, rooms, cheats, strict=True))

    async def keep_playing(self, players, cheat):
        await asyncio.sleep(self.rng.uniform(0, JOINING_SECONDS))
        fast, slow = (DelayingProxy(self.port, *link, self.rng) for link in LINKS.values())
        async with fast, slow:
            while self.honest_verdicts < self.wanted:
                users = [player.user for player in players]
                game = await asyncio.to_thread(start_game, "slapjack", users, house=HOUSE)
                races = defaultdict(lambda: Race([fast, slow], cheat))
                sides = zip(LINKS, (fast.port, slow.port), players, strict=True)
                await asyncio.gather(*(self.attend(game, *side, races) for side in sides))
                self.races += (race for race in races.values() if len(race.reactions) == len(LINKS))

    async def attend(self, game, seat, port, player, races):
        """Reconnect when told to, as the page does."""
        for _ in range(CONNECTIONS_A_GAME):
            if await self.play(room_socket(port, game, player), seat, races) != Close.RECONNECT:
                return
            self.reconnections += 1
        raise ConnectionError("A room keeps sending its players away.")

    async def play(self, connection, seat, races):
        loop, race, pressing = asyncio.get_running_loop(), None, None
        async with connection as socket:
            with suppress(ConnectionClosed):
                async for text in socket:
                    seen_at, frame = loop.time(), json.loads(text)
                    action = frame.get("do", {})
                    if frame["t"] == "ping":
                        await socket.send(json.dumps({"t": "pong", "n": frame["n"]}))
                    elif frame["t"] == "table":
                        await socket.send('{"t":"ready"}')
                    elif "flip" in frame and self.honest_verdicts >= self.wanted:
                        break
                    elif action.get("type") == "flip" and frame["set"]["centre"][1][0] == "J":
                        race = races[frame["flip"]]
                        pressing = asyncio.create_task(self.press(socket, seat, race, frame["flip"], seen_at))
                    elif action.get("type") == "race":
                        race.judged.update(action["times"])
                        race.winner = frame["news"][0]["seat"]
                        self.honest_verdicts += seat == FAST and race.cheat is None
                    elif action.get("type") == "also_ran":
                        race.judged[action["seat"]] = action["ms"]
            if pressing:
                await pressing
        return socket.close_code

    async def press(self, socket, seat, race, flip, seen_at):
        loop = asyncio.get_running_loop()
        await asyncio.sleep((200 + self.rng.lognormvariate(log(130), 0.4)) / 1000)
        pressed_at = loop.time()
        reaction = (pressed_at - seen_at) * 1000
        with suppress(ConnectionClosed):  # The other player has just won the game.
            await socket.send(
                json.dumps({"t": "call", "flip": flip, "ms": 0 if seat == race.cheat else reaction})
            )
        race.reactions[seat], race.pressed_at[seat] = reaction, pressed_at


def share(outcomes):
    outcomes = list(outcomes)
    return 100 * sum(outcomes) / len(outcomes)


def run(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.bench fairness", description=__doc__)
    parser.add_argument("--races", type=int, default=2000)
    parser.add_argument("--rooms", type=int, default=ROOMS, help="rooms of honest players")
    parser.add_argument("--stalled-races", type=int, default=600, help="in a second run, with stalls")
    options = parser.parse_args(arguments)
    with serving() as server:
        yield from measure(server.port, options.races, options.rooms)
        yield from measure_with_stalls(server.port, [server.process], options.stalled_races, options.rooms)


def measure(port, races, honest_rooms=ROOMS):
    rooms = [[new_player(), new_player()] for _ in range(honest_rooms + 2 * CHEATING_ROOMS_A_LINK)]
    trial = Trial(port, races)
    gc.freeze()  # A long collection here would pass for a slower link.
    asyncio.run(trial.run(rooms))
    return [*figures(trial.races), Figure("Times that a player was told to reconnect", trial.reconnections)]


def measure_with_stalls(port, processes, races, rooms=ROOMS):
    """Stop one of the server's processes again and again. Only races that met a stall are counted."""
    trial, stalls, rng = Trial(port, races), [], Random(2)

    async def keep_stalling():
        loop = asyncio.get_running_loop()
        await asyncio.sleep(JOINING_SECONDS)
        while True:
            await asyncio.sleep(rng.uniform(*SECONDS_BETWEEN_STALLS))
            process, start = rng.choice(processes), loop.time()
            process.send_signal(signal.SIGSTOP)
            try:
                await asyncio.sleep(rng.uniform(*STALL_SECONDS))
            finally:
                process.send_signal(signal.SIGCONT)
            stalls.append((start, loop.time()))

    async def run_both(players):
        stalling = asyncio.create_task(keep_stalling())
        try:
            await trial.run(players, cheating_rooms=0, slowdown=4)
        finally:
            stalling.cancel()

    asyncio.run(run_both([[new_player(), new_player()] for _ in range(rooms)]))
    met = [race for race in trial.races if any(race.overlaps(*stall) for stall in stalls)]
    decided = [race for race in met if race.winner is not None]
    return [
        Figure(f"Races that met one of {len(stalls)} stalls of 0.3 to 3 s", len(met), least=races // 4),
        Figure("  decided", 100 * len(decided) / max(1, len(met)), "%", least=99),
        Figure("  won by a hand that was 20 ms or more quicker", quicker_share(decided), "%", least=99),
    ]


def quicker_share(races):
    return share(race.winner == race.quicker for race in races if race.is_clear)


def figures(races):
    honest = [race for race in races if race.cheat is None]
    clear = [race for race in honest if race.is_clear]
    yield Figure("Races", len(honest), least=2000)
    yield Figure(
        "Won by a hand that was 20 ms or more quicker",
        quicker_share(honest),
        "%",
        least=99,
    )
    yield Figure("  if the first packet won", share(r.first_packet == r.quicker for r in clear), "%")
    yield Figure(
        "Won by the equal player on the slow link", share(r.winner == SLOW for r in honest), "%", 45, 55
    )
    yield Figure("  if the first packet won", share(r.first_packet == SLOW for r in honest), "%")
    for seat, (round_trip, _) in LINKS.items():
        cheated = [race for race in races if race.cheat == seat and seat in race.judged]
        gains = [race.reactions[seat] - race.judged[seat] for race in cheated] or [nan]
        name = f"Most gained by claiming zero on the {round_trip} ms link ({len(cheated)} races)"
        yield Figure(name, max(gains), "ms", most=allowance(round_trip))
        yield Figure("  median", float(median(gains)), "ms")
