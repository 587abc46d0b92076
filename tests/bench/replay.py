"""Open and scrub the replay of a very long game of Snap, in Chromium."""

import argparse
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.kit.figures import Figure
from tests.bench.kit.site import new_player, serving
from tests.browser.chromium import find_chromium
from tests.browser.conftest import QUIET
from tests.history.games import stored

LONG_GAME = 71  # the first seed from which eight easy bots flip a thousand times
OPENINGS = 5
OPENED = """async () => {
    while (!document.querySelector("[data-shows]")) await new Promise(requestAnimationFrame);
    const parts = performance.getEntriesByName(location.origin + location.pathname);
    return [performance.now(), parts.reduce((bytes, part) => bytes + part.encodedBodySize, 0)];
}"""
SCRUB = """async () => {
    const scrubber = document.getElementById("scrubber");
    const times = [];
    for (let jump = 1; jump <= 100; jump++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        scrubber.value = (jump * 397) % scrubber.max;
        scrubber.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return times;
}"""


def run(arguments):
    argparse.ArgumentParser(prog="python -m tests.bench replay", description=__doc__).parse_args(arguments)
    with serving() as server:
        player = new_player()
        game, _, _, moves = stored("snap", [player.user, *["easy"] * 7], LONG_GAME, minutes=0, level="easy")
        yield Figure("Flips", sum(move.action["type"] == "flip" for move in moves), least=1000)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
            page = browser.new_page()
            name, _, value = player.cookie.partition("=")
            page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
            loads = []
            for _ in range(OPENINGS):
                page.goto(f"{server.url}/t/{game.code}/replay/")
                loads.append(page.evaluate(OPENED))
            jumps = page.evaluate(SCRUB)
    yield Figure(
        "From asking to a working replay, median", float(median(ms for ms, _ in loads)), "ms", most=1000
    )
    yield Figure("The page and its frames, compressed", loads[0][1] / 1000, "KB")
    yield Figure("A jump of the slider, median", float(median(jumps)), "ms", most=16)
    yield Figure("  slowest", float(max(jumps)), "ms", most=100)
