"""The player's key: keeping it, taking it to another device, and giving it up."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, lose_response
from tests.browser.rivals import Match
from tests.servers import Service

PASSWORD = "open-sesame-open-sesame"


def win(player):
    player.start()
    player.guess("abcd")


def act(player, name):
    """Choose something under Devices and data, and agree to it."""
    player.choose("Devices and data")
    player.page.locator("#devices .choice", has_text=name).click()
    player.page.locator("#agree").click()


def test_the_player_outlasts_the_storage_until_the_device_is_forgotten(player):
    with player.page.expect_response(lambda response: response.request.method == "PUT"):
        win(player)
    key = player.key()
    player.page.evaluate("localStorage.clear()")  # as Safari does after a week
    player.open()
    expect(player.figures().first).to_have_text("1 Played")
    assert player.key() == key
    player.page.get_by_role("link", name="Daily").click()
    player.sees("#title", "Daily")
    player.press(*"aabb", "Enter")
    expect(player.turns).to_have_count(1)
    played = player.api.get("/me/statistics", headers={"Player-Key": key}).json()["played"]

    tab = player.new_tab()
    tab.start(played=["AAAA"])
    act(player, "Forget this device")
    player.sees("#toast", "forgotten")
    expect(tab.turns).to_have_count(0)
    player.page.go_back()  # as the next pupil might
    player.sees("#title", "Daily")
    expect(player.turns).to_have_count(0)
    player.reload()
    expect(player.figures().first).to_have_text("0 Played")
    assert (player.key(), player.page.context.cookies()) == (None, [])
    statistics = player.api.get("/me/statistics", headers={"Player-Key": key}).json()
    assert statistics["played"] == played >= 1


@pytest.mark.slow
def test_a_private_link_asks_first_and_merges_only_if_told_to(player, new_player):
    win(player)
    link = player.player_link()
    phone = new_player(**PHONE, color_scheme="dark")
    phone.resize("320x568")
    win(phone)
    own_key = phone.key()

    phone.open(link)
    assert player.key() not in phone.page.url
    phone.sees("#linked", "This device has games of its own: 1 played")
    phone.button("Yes, this is me").click()
    phone.sees("#refusal", "First choose")
    phone.passes_axe()
    phone.button("Cancel").click()
    assert phone.key() == own_key

    phone.open(link)
    phone.reload()
    phone.press("Tab", "ArrowDown")
    expect(phone.page.get_by_label("Leave them out")).to_be_checked()
    phone.tab_to("Yes, this is me")
    phone.press("Enter")
    phone.sees("#figures", "1 Played")
    assert phone.key() == player.key()

    phone.open(f"#player={own_key}&then=player")
    phone.page.get_by_label("They are mine").check()
    phone.button("Yes, this is me").click()
    phone.sees("#figures", "2 Played")
    expect(player.figures().first).to_have_text("2 Played")

    phone.choose("Devices and data")
    phone.sees("#title", "Devices and data")
    phone.passes_axe()
    phone.page.get_by_text("Link another device").click()
    phone.has_in_sight("#linking .qr-code")
    phone.passes_axe()


@pytest.mark.slow
def test_signing_out_the_others_survives_a_lost_response_and_erasing_leaves_nothing(
    player, new_player
):
    other = new_player()
    for device in (player, other):
        device.allow(401, "ERR_FAILED")
    win(player)
    link = player.player_link()
    other.open(link)
    other.button("Yes, this is me").click()
    other.sees("#figures", "1 Played")
    other.start(played=["AAAA"])

    player.page.route("**/me/key", lose_response, times=1)
    act(player, "Sign out all other devices")
    player.sees("#outcome", "Only this device is signed in")
    other.reload()
    other.sees("#toast", "signed out")
    expect(other.turns).to_have_count(0)
    expect(other.figures().first).to_have_text("0 Played")
    assert other.key() is None
    other.open(link)
    other.sees("#trouble", "no longer works")

    with player.page.expect_download() as download:
        player.page.get_by_text("Download your data").click()
    text = download.value.path().read_text()
    [game] = json.loads(text)["games"]
    key = player.key()
    assert ([turn["guess"] for turn in game["guesses"]], key in text) == (["ABCD"], False)

    act(player, "Erase your data")
    player.sees("#toast", "has been erased")
    assert player.api.get("/me", headers={"Player-Key": key}).status_code == 401
    assert (player.key(), player.page.context.cookies()) == (None, [])


@pytest.mark.slow
def test_the_site_s_password_is_asked_for_once_and_never_of_a_guest(new_player, tmp_path):
    with Service(tmp_path / "games.db", MASTERMIND_API_KEYS=PASSWORD) as service:
        service.api.headers["X-API-Key"] = PASSWORD
        player = new_player(service)
        player.allow(401)
        Match(service.api).join_in(player, "Guest")
        player.start()
        player.guess("aabb")
        player.button("Why?").click()
        expect(player.page.locator("#step")).to_be_visible()
        player.press("Escape")

        player.button("New game").click()
        player.button("Start").click()
        player.sees("#password", "This site has a password")
        player.press("Escape")
        player.sees("#setup-refusal", "needs the site's password")
        player.button("Start").click()
        player.page.get_by_label("Password", exact=True).fill("a-guess")
        player.press("Enter")
        player.sees("#password", "not accepted")
        player.passes_axe()
        player.page.get_by_label("Password", exact=True).fill(f" {PASSWORD} ")
        player.press("Enter")
        expect(player.turns).to_have_count(0)
        player.open("#daily")
        player.guess("aabb")
        player.page.close()
