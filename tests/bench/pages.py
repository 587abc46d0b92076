"""Every page, fragment, export and command, on a small database and a large one."""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from statistics import median
from types import SimpleNamespace

from django.conf import settings

from tests.bench.kit.figures import Figure
from tests.bench.kit.machine import memory_kb, on_server_core
from tests.bench.kit.web import browser, fetch, stock_project
from tests.server import ROOT, Server
from tests.services import PostgreSQL

DEMO_GAMES = 40
REQUESTS_A_TURN = 3
EXPORTS = {"records": "/my-data/records.jsonl", "results": "/my-data/results.csv"}


def command(server, *arguments):
    """Run a command on the server's data. Gives its output, its seconds and its peak memory in MB."""
    start = time.perf_counter()
    program = [sys.executable, "manage.py", *map(str, arguments)]
    with subprocess.Popen(
        program, cwd=ROOT, env=server.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output
    return output, time.perf_counter() - start, usage.ru_maxrss / 1024


def club(stack, name, games, env):
    """A running server with that many games, and its pages."""
    server = Server(settings.DATA_DIR.with_name(f"{name}-{games}"), **env)
    command(server, "demo", "--games", DEMO_GAMES)
    with on_server_core():
        stack.enter_context(server)
    script = f"from tests.bench.kit import club; club.fill({games}); club.describe()"
    return server, json.loads(command(server, "shell", "--no-imports", "-c", script)[0])


async def answer_times(requests, repeats):
    """The median milliseconds of each request. They take turns, so that drift falls on all alike."""
    times = {key: [] for key in requests}
    async with browser() as session:
        for _ in range(repeats):
            for key, (url, page) in requests.items():
                for _ in range(REQUESTS_A_TURN):
                    start = time.perf_counter()
                    await fetch(session, url, SimpleNamespace(**page), fragment=page["fragment"])
                    times[key].append((time.perf_counter() - start) * 1000)
    return {key: median(values) for key, values in times.items()}


def page_figures(clubs, stock_url, repeats):
    (_, small), (_, large) = clubs
    requests = {}
    for name in small:
        requests[name, "empty"] = stock_url, {"cookie": "", "fragment": False}
        for size, (server, pages) in zip(("small", "large"), clubs, strict=True):
            requests[name, size] = server.url + pages[name]["path"], pages[name]
    times = asyncio.run(answer_times(requests, repeats))
    empty = median(times[name, "empty"] for name in small)
    yield Figure("An empty view in a stock project", empty, "ms")
    for name in sorted(small, key=lambda name: times[name, "large"], reverse=True):
        yield Figure(
            f"{name} ({times[name, 'large']:.1f} ms), in empty views",
            times[name, "large"] / empty,
            "x",
            most=10,
        )
    growth = {name: times[name, "large"] / times[name, "small"] for name in small}
    for name in sorted(growth, key=growth.get, reverse=True)[:5]:
        yield Figure(f"Large database against small: {name}", growth[name], "x", most=1.5)
    more = [name for name in small if large[name]["queries"] > small[name]["queries"]]
    yield Figure(f"Pages with more queries on the large database {more or ''}", len(more), most=0)


async def export(server, page, path):
    async with browser() as session:
        start = time.perf_counter()
        body = await fetch(session, server.url + path, SimpleNamespace(**page), form=[])
    return body, time.perf_counter() - start


def bulk_figures(clubs):
    """Work that grows with the data: its time must follow its output, and its memory must not."""
    for server, pages in clubs:
        for name, path in EXPORTS.items():
            before = memory_kb(server.process.pid)
            body, seconds = asyncio.run(export(server, pages["veteran: home"], path))
            lines = body.count(b"\n")
            yield Figure(f"Export of {lines:,} {name}, for each", 1000 * seconds / lines, "ms")
            yield Figure(
                "  the server's memory grew by",
                (memory_kb(server.process.pid) - before) / 1024,
                "MB",
                most=30,
            )
            if name == "records":
                records = server.data_dir.with_suffix(".jsonl")
                records.write_bytes(body)
        backup = server.data_dir.with_suffix(".backup")
        for arguments in (("sweep",), ("backup", backup)):
            _, seconds, memory = command(server, *arguments)
            yield Figure(f"{arguments[0]} on {server.data_dir.name}, in {memory:.0f} MB", seconds, "s")
    for games in (100, 1000):
        simulate = (
            "simulate",
            "crazy_eights",
            "--players",
            2,
            "--games",
            games,
            "--seed",
            1,
            "--records",
            records,
        )
        for arguments in (simulate, ("verify", records)):
            _, seconds, memory = command(server, *arguments)
            yield Figure(f"{arguments[0]} of {games:,} games, in {memory:.0f} MB", seconds, "s")
    server.stop()
    start = time.perf_counter()
    server.start()
    yield Figure("A second start on the large database", time.perf_counter() - start, "s", most=3)


def run(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.bench pages", description=__doc__)
    parser.add_argument(
        "--database", choices=["sqlite", "postgresql"], action="append", help="both by default"
    )
    parser.add_argument("--games", type=int, nargs=2, default=[1000, 100_000])
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args(arguments)
    for database in options.database or ["sqlite", "postgresql"]:
        print(f"\n{database}", flush=True)
        with ExitStack() as stack:
            with on_server_core():
                postgresql = stack.enter_context(PostgreSQL()) if database == "postgresql" else None
            clubs = [
                club(
                    stack, database, games, {"DATABASE_URL": postgresql.new_database()} if postgresql else {}
                )
                for games in options.games
            ]
            stock_url, _ = stack.enter_context(stock_project())
            yield from page_figures(clubs, stock_url, options.repeats)
            yield from bulk_figures(clubs)
