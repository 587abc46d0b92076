"""Whole Rummy and Crazy Eights games through HTMX: what a move costs, and how soon the opponent sees it."""

import argparse
import asyncio
import json
import time
from contextlib import ExitStack
from itertools import count, product
from statistics import mean, median
from typing import NamedTuple

from websockets.asyncio.client import connect

from games import catalog
from games.engine.table import frozen
from games.forms.play import as_pressed
from games.lobby import tables as lobby
from games.simulation.series import play_game
from tests.bench.kit.big_hands import DRAWS_EACH, BigHands
from tests.bench.kit.figures import Figure
from tests.bench.kit.machine import on_server_core, percentile
from tests.bench.kit.site import new_player, serving
from tests.bench.kit.web import CLIENTS, browser, cpu_a_request, fetch, stock_project

KINDS = ("rummy", "crazy_eights")
MOVES_A_SAMPLE = 48
EMPTY_VIEWS_A_SAMPLE = 120
CROWD = 64
MOVES_EACH_IN_CROWD = 40
IDLE_PAGES = 2000
MOVES_AMONG_IDLE_PAGES = 500

_seeds = count(1)


class Turn(NamedTuple):
    url: str
    mover: object
    opponent: object
    version: int
    form: list


def script(site, kind, moves):
    """At least `moves` moves of whole two-player games, which bots chose beforehand on the same seeds."""
    players, turns = [new_player(), new_player()], []
    actions = {action.type: action for action in catalog.GAMES[kind].rules.ACTIONS}
    while len(turns) < moves:
        seed = next(_seeds).to_bytes(32)
        game = lobby.create(players[0].user, kind, 2, {}, seed=seed.hex())
        lobby.join(game, players[1].user)
        for version, move in enumerate(play_game(kind, {}, ["steady", "steady"], seed).moves):
            fields = frozen(dict(move.action))
            if (name := fields.pop("type")) in actions and name != "pass":
                button, cards = as_pressed(actions[name](**fields))
                form = [("action", button), ("version", version), *(("cards", card) for card in cards)]
                seat = fields["seat"]
                turns.append(
                    Turn(site + game.get_absolute_url(), players[seat], players[1 - seat], version, form)
                )
    return iter(turns)


async def make(session, turn):
    """Post a move, and give the milliseconds that its answer took."""
    start = time.perf_counter()
    answer = await fetch(session, turn.url, turn.mover, form=turn.form, fragment=True)
    assert b"refused" not in answer, answer
    return (time.perf_counter() - start) * 1000


async def costs(server, stock, scripts, big_hands):
    """By move, samples of its CPU milliseconds, each beside those of an empty view just before it.

    The machine's speed drifts within seconds, so a sample is short. The first set of games only warms up.
    """
    (stock_url, stock_pid), pid = stock, server.process.pid
    samples = {name: [] for name in ("big hand", *KINDS)}
    async with browser() as session:
        for games, turn, name in product(big_hands, range(DRAWS_EACH), samples):
            empty = await cpu_a_request(stock_pid, lambda _: fetch(session, stock_url), EMPTY_VIEWS_A_SAMPLE)
            if name in KINDS:
                cost = await cpu_a_request(
                    pid, lambda client, name=name: make(session, next(scripts[name][client])), MOVES_A_SAMPLE
                )
            else:
                cost = await games.cost(session, pid, turn)
            samples[name].append((cost, empty))
    return {name: pairs[DRAWS_EACH:] for name, pairs in samples.items()}


async def crowd(scripts):
    async with browser() as session:

        async def play(turns):
            return [await make(session, next(turns)) for _ in range(MOVES_EACH_IN_CROWD)]

        return await asyncio.gather(*map(play, scripts), return_exceptions=True)


def nudge_socket(server, player):
    address = f"ws://127.0.0.1:{server.port}/ws/nudges/"
    headers = {"Cookie": player.cookie}
    return connect(address, origin=server.url, additional_headers=headers, ping_interval=None, proxy=None)


async def keep_open(socket):
    """As an idle page does, ask for an echo now and then."""
    while True:
        await socket.send("")
        await socket.recv()
        await asyncio.sleep(9.5)


async def among_idle_pages(server, idlers, turns):
    """Milliseconds from posting a move until the opponent's page holds its new fragment."""
    idle = [asyncio.create_task(keep_open(await nudge_socket(server, player))) for player in idlers]
    turns = [next(turns) for _ in range(MOVES_AMONG_IDLE_PAGES)]
    sockets = {player: await nudge_socket(server, player) for player in (turns[0].mover, turns[0].opponent)}
    delays = []
    async with browser() as session:
        for turn in turns:
            start = time.perf_counter()
            posting = asyncio.create_task(make(session, turn))
            assert json.loads(await sockets[turn.opponent].recv())["game"] in turn.url
            await fetch(session, f"{turn.url}?version={turn.version}", turn.opponent, fragment=True)
            delays.append((time.perf_counter() - start) * 1000)
            await posting
            await sockets[turn.mover].recv()
            await asyncio.sleep(0.04)
    assert not any(task.done() for task in idle), "An idle page lost its socket."
    return delays


def run(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.bench turns", description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--cost-only", action="store_true")
    options = parser.parse_args(arguments)
    with ExitStack() as stack:
        with on_server_core():
            server = stack.enter_context(serving())
        stock = stack.enter_context(stock_project())

        each = (options.repeats + 1) * DRAWS_EACH * MOVES_A_SAMPLE // CLIENTS
        scripts = {kind: [script(server.url, kind, each) for _ in range(CLIENTS)] for kind in KINDS}
        big_hands = [BigHands(server.url, seed) for seed in range(options.repeats + 1)]
        samples = asyncio.run(costs(server, stock, scripts, big_hands))
        empties = [empty for pairs in samples.values() for _, empty in pairs]
        yield Figure("CPU for an empty view in a stock project", mean(empties), "ms")
        for name, move, most in [
            *((kind, f"a move of {kind}", 4) for kind in KINDS),
            ("big hand", "a draw to fourteen cards with two jokers", 5),
        ]:
            cost, empty = map(mean, zip(*samples[name], strict=True))
            yield Figure(f"CPU for {move}", cost, "ms")
            yield Figure("  in empty views", cost / empty, "x", most=most)
        largest = max(games.largest_fragment for games in big_hands)
        yield Figure("  its largest fragment, compressed", largest / 1000, "KB", most=10)
        if options.cost_only:
            return

        scripts = [script(server.url, KINDS[number % 2], MOVES_EACH_IN_CROWD) for number in range(CROWD)]
        outcomes = asyncio.run(crowd(scripts))
        waits = [wait for outcome in outcomes if isinstance(outcome, list) for wait in outcome]
        yield Figure(
            f"Errors with {CROWD} moving at once", sum(isinstance(o, Exception) for o in outcomes), most=0
        )
        yield Figure("  median answer", median(waits), "ms")
        yield Figure("  p99, in medians", percentile(waits, 0.99) / median(waits), "x", most=3)

        idlers = [new_player() for _ in range(IDLE_PAGES)]
        delays = asyncio.run(
            among_idle_pages(server, idlers, script(server.url, "rummy", MOVES_AMONG_IDLE_PAGES))
        )
        yield Figure(
            f"A move reaches the opponent among {IDLE_PAGES:,} idle pages, median", median(delays), "ms"
        )
        yield Figure("  p99", percentile(delays, 0.99), "ms", most=100)
