"""Two clumsy players play short games in Chromium, each behind a slow link that drops and stalls requests.

They double-tap, type while the other moves, reload, go Back, sleep and rotate their phones. Afterwards the
database must hold just what they meant, and once their links are mended both pages must soon agree with it.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from itertools import cycle, islice
from pathlib import Path
from random import Random

from asgiref.sync import sync_to_async
from django.conf import settings
from playwright.async_api import async_playwright

from accounts.models import User
from games import catalog
from games.engine.shuffles import SEED_BYTES
from games.models import Game
from tests.bench.kit.figures import Figure
from tests.bench.kit.proxy import PatchyProxy
from tests.bench.kit.site import new_player, serving
from tests.bench.thumbs import audit
from tests.bench.thumbs.player import Player
from tests.bench.thumbs.playing import play, set_table_up, take_seat
from tests.browser.chromium import find_chromium
from tests.browser.conftest import QUIET

ROUND_TRIP_MS, JITTER_MS = 250, 20
HOST_KEENNESS, GUEST_KEENNESS = 0.95, 0.25  # Between equals a live game goes on and on.
SECONDS_TO_AGREE = 5
DEEDS = {
    "double tap": "Double taps",
    "talk": "Messages typed during play",
    "reload": "Reloads",
    "go_back": "Times they went Back",
    "sleep": "Sleeps",
    "rotate": "Rotations",
    "dropped": "Requests dropped",
    "unanswered": "Answers dropped",
    "stalled": "Requests stalled",
}


class Match:
    """One game, between a host with an account and a guest."""

    def __init__(self, kind, seed, options):
        self.kind, self.seed, self.options = kind, seed, options
        self.players = []
        self.finished = asyncio.Event()
        self.faults = []
        self.seconds_to_agree = 0.0

    async def run(self, browser, port):
        options, started = self.options, time.monotonic()
        account = await sync_to_async(new_player)()
        async with AsyncExitStack() as stack:
            for name in ("Host", "Guest"):
                link = PatchyProxy(port, ROUND_TRIP_MS, JITTER_MS, Random(f"{self.seed} {name}'s link"))
                player = Player(name, await stack.enter_async_context(link), Random(f"{self.seed} {name}"))
                await player.pick_up_phone(browser)
                stack.push_async_callback(player.context.close)
                self.players.append(player)
            name, _, value = account.cookie.partition("=")
            await self.players[0].context.add_cookies(
                [{"name": name, "value": value, "url": "http://127.0.0.1"}]
            )
            try:
                async with asyncio.timeout(options.patience) as self._limit:
                    await self._play(Game.objects.filter(host=account.user))
            except TimeoutError:
                self.faults.append(f"It got stuck, at {await self._pages()}")
            await self._audit(account.user)
            if self.faults and options.screenshots:
                for player in self.players:
                    await player.page.screenshot(path=options.screenshots / f"{self.seed}-{player.name}.png")
        took = f"{time.monotonic() - started:.0f} s, and {self.seconds_to_agree:.1f} s to agree"
        print(f"Seed {self.seed}, {self.kind}: {took}", *self.faults, sep="\n  ", file=sys.stderr)

    async def _play(self, games):
        host, guest = self.players
        invitation = await set_table_up(host, self.kind)
        await games.aupdate(seed=Random(self.seed).randbytes(SEED_BYTES).hex())
        await take_seat(guest, invitation)
        await asyncio.gather(
            play(host, HOST_KEENNESS, self.finished),
            play(guest, GUEST_KEENNESS, self.finished),
            self._await_result(games),
        )
        started = time.monotonic()
        final = await sync_to_async(audit.final_page)(await games.afirst())
        agreed = asyncio.gather(*(player.until(lambda seen: seen | final == seen) for player in self.players))
        if not (await asyncio.wait([agreed], timeout=SECONDS_TO_AGREE))[0]:
            print(f"Seed {self.seed} is late for {final}, at {await self._pages()}", file=sys.stderr)
        await agreed
        self.seconds_to_agree = time.monotonic() - started

    async def _pages(self):
        """What each shows, and what led to that."""
        pages = [await player.ask("look()") for player in self.players]
        return "\n".join([str(pages), *sorted(line for player in self.players for line in player.journal)])

    async def _await_result(self, games):
        version = None
        while (game := await games.afirst()).status != Game.Status.FINISHED:
            if game.version != version:
                version = game.version
                self._limit.reschedule(asyncio.get_running_loop().time() + self.options.patience)
            await asyncio.sleep(0.25)
        self.finished.set()
        for player in self.players:
            player.link.mended.set()

    async def _audit(self, host_user):
        sessions = []
        for player in self.players:
            cookies = {cookie["name"]: cookie["value"] for cookie in await player.context.cookies()}
            # The site's own name is the longer, and counts before the usual one.
            logins = sorted(name for name in cookies if name.startswith(settings.SESSION_COOKIE_NAME))
            sessions.append(cookies[logins[-1]] if logins else None)
            self.faults += player.faults
        self.faults += await sync_to_async(list)(audit.differences(host_user, self.players, sessions))


async def play_all(port, options):
    kinds = islice(cycle(options.kind or catalog.GAMES), options.games)
    matches = [Match(kind, seed, options) for seed, kind in enumerate(kinds, options.seed)]
    waiting = iter(matches)

    async def work(browser):
        for match in waiting:
            await match.run(browser, port)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        await asyncio.gather(*(work(browser) for _ in range(options.at_once)))
    return matches


def run(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.bench clumsy", description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--at-once", type=int, default=5, help="how many are played at the same time")
    parser.add_argument("--seed", type=int, default=1, help="the first game's; each later game adds one")
    parser.add_argument("--kind", action="append", choices=catalog.GAMES, help="by default, each in turn")
    parser.add_argument(
        "--patience", type=int, default=120, help="seconds without a move, for a game to count as stuck"
    )
    parser.add_argument("--screenshots", type=Path, help="a folder for pictures of games with a fault")
    options = parser.parse_args(arguments)
    with serving(program=(sys.executable, "-m", "tests.bench.thumbs.short_pack")) as server:
        matches = asyncio.run(play_all(server.port, options))
    players = [player for match in matches for player in match.players]
    deeds = sum((player.did + player.link.fates for player in players), Counter())
    yield Figure(
        "Games played to a result", sum(match.finished.is_set() for match in matches), least=options.games
    )
    yield from (Figure(f"  {words}", deeds[deed]) for deed, words in DEEDS.items())
    yield Figure("Faults", sum(len(match.faults) for match in matches), most=0)
    yield Figure("Users without a seat", User.objects.filter(seats=None).count(), most=0)
    slowest = max(match.seconds_to_agree for match in matches)
    yield Figure("Until both pages agree with the database, slowest", slowest, "s", most=SECONDS_TO_AGREE)
