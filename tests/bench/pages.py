"""Every page, fragment, form, export and command, on a small database and a large one."""

import argparse
import asyncio
import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

from django.conf import settings

from tests.bench.kit.figures import Figure
from tests.bench.kit.machine import on_server_core
from tests.bench.kit.web import browser, fetch, stock_project
from tests.server import ROOT, Server
from tests.services import PostgreSQL

DEMO_GAMES = 40
REQUESTS_A_TURN = 3
MAX_GROWTH_MB = 30
# The peak that `wait4` gives would count this process, from which the command is forked.
MEASURED = """
import runpy, sys
runpy.run_path("manage.py", run_name="__main__")
print(open("/proc/self/status").read(), file=sys.stderr)
"""
EXPORTS = {"records": "/my-data/records.jsonl", "results": "/my-data/results.csv"}


class Run(NamedTuple):
    output: str
    seconds: float
    memory: float


def command(server, *arguments, **env):
    """Run a command on the server's data. Gives its output, its seconds and its peak memory in MB."""
    start = time.perf_counter()
    program = [sys.executable, "-c", MEASURED, *map(str, arguments)]
    done = subprocess.run(
        program, cwd=ROOT, env=server.env | env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return Run(done.stdout, time.perf_counter() - start, peak_mb(done.stderr))


def peak_mb(status):
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) / 1024


def in_shell(server, call):
    return command(server, "shell", "--no-imports", "-c", f"from tests.bench.kit import club; {call}").output


def place(name, **env):
    return Server(settings.DATA_DIR.with_name(name), **env)


def command_figures(name, sizes, runs):
    """A command's runs on a small job and a large one."""
    for games, (_, seconds, memory) in zip(sizes, runs, strict=True):
        yield Figure(f"{name}, {games:,} games, in {memory:.0f} MB", seconds, "s")
    yield Figure("  its memory grew by", runs[1].memory - runs[0].memory, "MB", most=MAX_GROWTH_MB)


def original(games):
    """A backup of that many games, which each database restores."""
    server = place(f"original-{games}")
    command(server, "demo", "--games", DEMO_GAMES)
    in_shell(server, f"club.fill({games})")
    command(server, "backup", backup := server.data_dir.with_suffix(".zip"))
    shutil.rmtree(server.data_dir)
    return backup


async def answer_times(requests, repeats):
    """The median milliseconds of each request. They take turns, so that drift falls on all alike."""
    times = {key: [] for key in requests}
    async with browser() as session:
        for _ in range(repeats):
            for key, (url, page) in requests.items():
                for _ in range(REQUESTS_A_TURN):
                    start = time.perf_counter()
                    player = SimpleNamespace(**page)
                    await fetch(session, url, player, form=page["form"], fragment=page["fragment"])
                    times[key].append((time.perf_counter() - start) * 1000)
    return {key: median(values) for key, values in times.items()}


def page_figures(clubs, stock_url, repeats):
    (_, small), (_, large) = clubs
    requests = {}
    for name in small:
        requests[name, "empty"] = stock_url, {"cookie": "", "form": None, "fragment": False}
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


def form_figures(servers, repeats):
    """Deleting an account deletes its results, so that one form alone may grow with them."""
    call = f"from tests.bench.kit import club_forms; club_forms.describe({REQUESTS_A_TURN * repeats})"
    shell = ("shell", "--no-imports", "-c", call)
    small, large = (
        json.loads(command(each, *shell, EMAIL_URL="memorymail://").output.splitlines()[-1])
        for each in servers
    )
    yield Figure(f"The median of {len(large)} forms", median(large.values()), "ms")
    for name in sorted(large, key=large.get, reverse=True)[:5]:
        yield Figure(f"  {name} ({small[name]:.1f} ms on the small database)", large[name], "ms")
    # The two are timed one after the other, so the typical form shows how far the machine has drifted.
    drift = median(large[name] / small[name] for name in small)
    growth = {name: large[name] / small[name] / drift for name in small if "delete_account" not in name}
    yield Figure("Large database against small: the median form", drift, "x")
    for name in sorted(growth, key=growth.get, reverse=True)[:3]:
        yield Figure(f"  against that: {name}", growth[name], "x", most=1.5)


async def export(server, page, path):
    async with browser() as session:
        start = time.perf_counter()
        body = await fetch(session, server.url + path, SimpleNamespace(**page), form=[])
    return body, time.perf_counter() - start


def export_figures(server, pages):
    process = Path(f"/proc/{server.process.pid}")
    for name, path in EXPORTS.items():
        (process / "clear_refs").write_text("5")  # The peak starts again from here.
        before = peak_mb((process / "status").read_text())
        body, seconds = asyncio.run(export(server, pages["veteran: home"], path))
        lines, growth = body.count(b"\n"), peak_mb((process / "status").read_text()) - before
        yield Figure(f"Export of {lines:,} lines of {name}, for each", 1000 * seconds / lines, "ms")
        yield Figure("  the server's memory grew by, at most", growth, "MB", most=MAX_GROWTH_MB)


def database_figures(database, backups, repeats):
    with ExitStack() as stack:
        with on_server_core():
            postgresql = stack.enter_context(PostgreSQL()) if database == "postgresql" else None
        servers = [
            place(f"{database}-{games}", **{"DATABASE_URL": postgresql.new_database()} if postgresql else {})
            for games in backups
        ]
        restores = [
            command(server, "restore", file) for server, file in zip(servers, backups.values(), strict=True)
        ]
        yield from form_figures(servers, repeats)
        with on_server_core():
            for server in servers:
                stack.enter_context(server)
        clubs = [(server, json.loads(in_shell(server, "club.describe()"))) for server in servers]
        stock_url, _ = stack.enter_context(stock_project())
        yield from page_figures(clubs, stock_url, repeats)
        for server, pages in clubs:
            yield from export_figures(server, pages)
        yield from command_figures("restore", backups, restores)
        for arguments in (("sweep",), ("backup", settings.DATA_DIR.with_name("new.zip"))):
            yield from command_figures(
                arguments[0], backups, [command(server, *arguments) for server in servers]
            )
        servers[1].stop()
        start = time.perf_counter()
        with on_server_core():
            servers[1].start()
        yield Figure("A second start on the large database", time.perf_counter() - start, "s", most=3)


def other_figures():
    """The commands that start from no database."""
    sizes, nowhere = (100, 1000), place("nowhere")
    files = {games: nowhere.data_dir.with_name(f"{games}.jsonl") for games in sizes}
    simulate = ("simulate", "crazy_eights", "--seed", 1)
    runs = [command(nowhere, *simulate, "--games", games, "--records", files[games]) for games in sizes]
    yield from command_figures("simulate", sizes, runs)
    yield from command_figures("verify", sizes, [command(nowhere, "verify", files[games]) for games in sizes])
    sizes = (400, 1200)  # From 400 it has played every game that it stores.
    runs = [command(place(f"demo-{games}"), "demo", "--games", games) for games in sizes]
    yield from command_figures("demo", sizes, runs)


def run(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.bench pages", description=__doc__)
    parser.add_argument(
        "--database", choices=["sqlite", "postgresql"], action="append", help="both by default"
    )
    parser.add_argument("--games", type=int, nargs=2, default=[1000, 100_000])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args(arguments)
    backups = {games: original(games) for games in options.games}
    for database in options.database or ["sqlite", "postgresql"]:
        print(f"\n{database}", flush=True)
        yield from database_figures(database, backups, options.repeats)
    print(flush=True)
    yield from other_figures()
