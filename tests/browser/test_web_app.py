from playwright.sync_api import expect

from tests.browser.playing import against_bots, hand_of, settled

KEPT = "async () => (await (await caches.open('offline')).keys()).map(({ url }) => new URL(url).pathname)"


def test_chromium_finds_the_site_installable(new_visitor):
    page = new_visitor("phone")
    page.goto("/")
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["name"] == "Kitchen Table"
    for icon in manifest["manifest"]["icons"]:
        assert page.request.get(icon["url"]).headers["content-type"] == "image/png"
    # Playwright's browsers are all private windows, which is the one objection left.
    objections = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {objection["errorId"] for objection in objections} <= {"in-incognito"}


def test_offline_it_shows_the_offline_page_and_never_an_old_table(server, new_player, console_errors):
    page = new_player("Ann", "phone")
    page.evaluate("navigator.serviceWorker.ready")
    against_bots(page, "rummy")
    settled(page)
    held = hand_of(page)
    assert all(path == "/offline/" or path.startswith("/static/") for path in page.evaluate(KEPT))

    server.stop()
    page.reload()
    expect(page.get_by_role("heading", name="The table is out of reach")).to_be_visible()
    expect(page.locator("body")).to_have_css("display", "flex")
    assert "Ann" not in page.content()

    server.start()
    expect(page.locator(".hand input")).to_have_count(10)
    assert hand_of(page) == held
    console_errors[:] = [error for error in console_errors if "ERR_FAILED" not in error]


def test_the_count_of_waiting_turns_badges_the_app(new_player):
    page = new_player("Ann", "phone")
    page.add_init_script("navigator.setAppBadge = async (count) => { window.badge = count }")
    against_bots(page, "rummy")
    page.goto("/")
    assert page.evaluate("window.badge") == 1
