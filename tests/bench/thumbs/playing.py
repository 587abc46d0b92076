"""What a clumsy player does, from the invitation to the result."""

from urllib.parse import urlsplit

from django.utils import timezone

from tests.browser.playing import OPTIONS, choose

SHORT_GAME = "[name=rounds][value='1'], [name=pace][value=quick]"
MISHAPS_A_MOVE = 0.3
MISHAPS_A_FLIP = 0.08
WRONG_CALLS = 0.06


async def set_table_up(host, kind):
    """Fill in the form for a short game for two, and give the invitation's path."""
    await host.open(f"/new/{kind}/?when=now")
    await host.until(lambda seen: seen["path"] == f"/new/{kind}/")
    await host.ask(
        "choices => document.querySelectorAll(choices).forEach(box => box.checked = true)", SHORT_GAME
    )
    await host.press("main [type=submit].primary")
    await host.until(lambda seen: seen["inRoom"])
    return urlsplit(await host.page.input_value("#invite-link")).path  # The guest has a proxy of their own.


async def take_seat(guest, invitation):
    await guest.open(invitation)
    await guest.until(lambda seen: seen["path"].startswith("/join/"))
    await guest.page.fill("[name=name]", guest.name)
    await guest.press("main [type=submit].primary")
    seated = await guest.until(lambda seen: not seen["path"].startswith("/join/"))
    if seated["path"] == "/accounts/keep-link/":
        await guest.press("main a.primary.wide[href^='/t/']")
    await guest.until(lambda seen: seen["path"].startswith("/t/"))


async def play(player, keenness, finished):
    """Act on what the page shows until `finished` is set. `keenness` is the share of races that they enter.

    A mishap comes only with a change on the page, so a page that has stopped is never rescued by a reload.
    """
    before = None
    while (seen := await player.look()) and not finished.is_set():
        now = seen["version"] or (seen["phase"] == "playing" and seen["piles"]) or before
        is_new, before = now != before, now
        if is_new and player.rng.random() < (MISHAPS_A_FLIP if seen["phase"] else MISHAPS_A_MOVE):
            await player.have_mishap()
        elif seen["drawer"]:
            await player.tap(f"#{seen['drawer']} > summary")
        elif seen["inRoom"]:
            await player.tap("#start")
        elif seen["phase"]:
            calls = is_new and player.rng.random() < (keenness if seen["mayCall"] else WRONG_CALLS)
            await _race(player, seen, calls)
        elif seen["version"] and player.awaited != seen["version"] + 1:
            await _move(player, seen)


async def _move(player, seen):
    options = await player.ask(OPTIONS)
    if options and options["summary"]:  # The round was blocked, so there is another.
        await player.tap("#next-round")
        return
    if not options or not options["buttons"] or int(options["version"]) != seen["version"]:
        return
    button, cards = choose(options)
    value = next(value for value, each in options["buttons"].items() if each is button)
    if cards and (wrong := sorted(set(cards) ^ set(seen["lifted"]))):
        await player.tap(f"#card-{wrong[0]}")
        return

    def mean():
        player.awaited = seen["version"] + 1
        player.moves[player.awaited] = (value, sorted(cards))

    if await player.tap(f"#{button['id']}", mean) and player.rng.random() < MISHAPS_A_MOVE / 2:
        await player.have_mishap()  # while the move is on its way


async def _race(player, seen, calls):
    def be_ready():
        player.ready_at = player.ready_at or timezone.now()

    def choose_pool():
        player.pools_chosen += 1

    if seen["phase"] == "gathering":
        await player.tap("[data-send=ready]", be_ready)
    elif seen["phase"] == "paused":
        await player.tap("[data-when=paused] [data-send=resume]")
    elif seen["choosing"] and player.rng.random() < 0.2:
        await player.tap("[data-penalty=pool]", choose_pool)
    elif seen["choosing"]:
        await player.tap("[data-penalty=give]")
    elif seen["phase"] == "playing":
        await player.tap(".live-call" if calls else ".live-flip")
