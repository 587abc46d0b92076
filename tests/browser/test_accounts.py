import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.conftest import PASSWORD

NEW_GUEST = "print(User.objects.create_guest('Mum').personal_link)"


def test_a_login_outlives_a_restart_and_ends_on_logging_out(server, new_player):
    page = new_player("Ouma Zoë", "phone")
    server.restart(days_ahead=90)
    page.get_by_label("Your account and preferences").click()
    page.get_by_role("link", name="Log out").click()
    page.get_by_role("button", name="Log out").click()
    page.goto("/accounts/preferences/")
    page.get_by_label("Username or email").fill("OUMA ZOË ")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_label("Your name")).to_have_value("Ouma Zoë")


def test_a_guest_comes_back_by_their_link_and_signs_up(server, new_visitor):
    link = server.manage("shell", "-v0", "-c", NEW_GUEST).stdout.strip()
    page = new_visitor("phone")
    page.goto(link)
    page.get_by_role("button", name="Continue as Mum").click()
    page.get_by_label("Your account and preferences").click()
    expect(page.get_by_label("Personal link for Mum")).to_have_value(server.url + link)
    page.get_by_role("link", name="sign up and keep your games").click()
    page.get_by_label("Username").fill("Margaret")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_label("Your account and preferences").click()
    expect(page.get_by_label("Your name")).to_have_value("Mum")
    expect(page.get_by_role("link", name="Change your password")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_account_pages_are_accessible_and_fit_a_phone(new_player, new_visitor, scheme):
    visits = {
        new_visitor("phone", color_scheme=scheme): ["signup", "login", "password/reset"],
        new_player("Ann", "phone", color_scheme=scheme): [
            "preferences",
            "email",
            "password/change",
            "logout",
        ],
    }
    for page, names in visits.items():
        for name in names:
            page.goto(f"/accounts/{name}/")
            found = Axe().run(page)
            assert found.violations_count == 0, f"{name}: {found.generate_report()}"
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
