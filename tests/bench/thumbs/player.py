"""Somebody with an unsteady thumb, a phone and a poor link. They keep a note of all that they mean to do."""

import asyncio
import time
from collections import Counter, deque
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import Error

GLANCE_SECONDS = 0.25
DOUBLE_TAPS = 0.6  # of all taps
DOUBLE_TAP_SECONDS = (0.12, 0.55)
SECOND_TAP_FORCE = 0.25  # by which page.js knows it
SLEEP_SECONDS = (1, 4)
JOURNAL_LINES = 60
FIELD = "#talk input[name=text]"
PHRASE = "must fold"  # Most of its letters are shortcuts at one table or another.


class Player:
    def __init__(self, name, link, rng):
        self.name, self.link, self.rng = name, link, rng
        self.did = Counter()
        self.faults = []
        self.said = []
        self.moves = {}  # the button and the cards, by the number of the move
        self.awaited = None  # the number of a move that was made on this page, and need not be made again
        self.ready_at = None
        self.pools_chosen = 0
        self.journal = deque(maxlen=JOURNAL_LINES)  # the latest events, to explain a fault
        self._mishaps = []

    async def pick_up_phone(self, browser):
        self.context = await browser.new_context(
            base_url=f"http://127.0.0.1:{self.link.port}",
            viewport={"width": 360, "height": 640},
            has_touch=True,
            device_scale_factor=0.5,  # Painting is most of the work.
        )
        self.context.set_default_timeout(0)  # The game as a whole has a limit.
        await self.context.add_init_script(path=Path(__file__).with_name("page.js"))
        self.page = await self.context.new_page()
        self.page.on("console", lambda message: message.type == "debug" and self.did.update([message.text]))
        self.page.on("pageerror", lambda error: self.faults.append(f"Script error: {error.stack or error}"))
        self.page.on("request", lambda request: self.note(request.method, urlsplit(request.url).path))
        self.page.on("websocket", self._follow)
        self.device = await self.context.new_cdp_session(self.page)

    def note(self, *words):
        if "/static/" not in (line := " ".join(words)):
            self.journal.append(f"{time.time():.2f} {self.name}: {line:.150}")

    def _follow(self, socket):
        self.note("opens", socket.url)
        socket.on("framereceived", lambda frame: self.note("hears", frame))
        socket.on("close", lambda _: self.note("closes", socket.url))

    async def ask(self, script, argument=None):
        """The script's answer, or None if the page was going away."""
        with suppress(Error):
            return await self.page.evaluate(script, argument)

    async def look(self):
        """What page.js sees, once there is a page. They try again when the browser or the site says to."""
        while True:
            await asyncio.sleep(GLANCE_SECONDS)
            seen = await self.ask("location.protocol === 'chrome-error:' ? 'error' : look()")
            if seen == "error" or (seen and seen["incomplete"]):
                await self.reload()
            elif seen and seen["loaded"]:
                return seen

    async def until(self, condition):
        while not condition(seen := await self.look()):
            pass
        return seen

    async def tap(self, selector, meaning=lambda: None):
        """Tap it, often twice, and say whether it was there to be tapped. `meaning` notes what is meant."""
        if not (spot := await self.ask("spotOf", selector)):
            return False
        meaning()
        self.note("taps", selector, str(spot))
        pause = asyncio.create_task(asyncio.sleep(self.rng.uniform(*DOUBLE_TAP_SECONDS)))
        await self._touch(spot)
        await pause
        if self.rng.random() < DOUBLE_TAPS:
            await self._touch(spot | {"force": SECOND_TAP_FORCE})
        return True

    async def press(self, selector):
        while not await self.tap(selector):
            await self.look()

    async def _touch(self, spot):
        touches = ({"type": "touchStart", "touchPoints": [spot]}, {"type": "touchEnd", "touchPoints": []})
        with suppress(Error):
            await asyncio.gather(*(self.device.send("Input.dispatchTouchEvent", touch) for touch in touches))

    async def open(self, address):
        await self._navigate(self.page.goto(address, wait_until="commit"))

    async def _navigate(self, going):
        self.awaited = None
        with suppress(Error):
            await going

    async def have_mishap(self):
        """One of each, in any order, before any comes again."""
        if not self._mishaps:
            self._mishaps = [self.talk, self.reload, self.go_back, self.sleep, self.rotate]
            self.rng.shuffle(self._mishaps)
        mishap = self._mishaps.pop()
        self.note(mishap.__name__)
        await mishap()
        self.did[mishap.__name__] += 1

    async def reload(self):
        await self._navigate(self.page.reload(wait_until="commit"))

    async def go_back(self):
        table = (await self.look())["path"]
        await self._navigate(self.page.go_back(wait_until="commit"))
        if (await self.look())["path"] != table:
            await self._navigate(self.page.go_forward(wait_until="commit"))

    async def sleep(self):
        # Playwright keeps a page visible and unfrozen. So it is paused instead, and then told of waking.
        await self.device.send("Debugger.enable")
        await self.device.send("Debugger.pause")
        self.link.kill_sockets()
        await asyncio.sleep(self.rng.uniform(*SLEEP_SECONDS))
        await self.device.send("Debugger.disable")
        await self.ask("document.dispatchEvent(new Event('visibilitychange'))")

    async def rotate(self):
        size = self.page.viewport_size
        await self.page.set_viewport_size({"width": size["height"], "height": size["width"]})

    async def talk(self):
        text = f"{self.name} {PHRASE} {len(self.said)}"
        while (await self.look())["drawer"] != "talk":
            await self.tap("#talk > summary")
        await self.press(FIELD)
        await self.page.keyboard.press("End")  # A double tap may have selected something.
        await self.page.keyboard.type(text, delay=100)
        if (typed := (await self.look())["typed"]) != text:
            self.faults.append(f"{self.name} typed {text!r}, and the field holds {typed!r}.")
        self.said.append(typed)
        await self.press("#talk .inline-form button")
        await self.until(lambda seen: not seen["typed"])
