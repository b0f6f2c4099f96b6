"""One person, several devices."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
from playwright.sync_api import expect

from tests.browser.accounts.test_races import SMALL, double_click, fill_account, name_of
from tests.browser.table.table import Table
from tests.support.bots import PASSWORD


def test_a_guest_goes_to_a_second_device_and_signs_in_there_in_mid_run(site, new_page):
    account, first, second = site.player(), new_page(site, **SMALL), new_page(site, **SMALL)
    table = Table(second)
    table.remember({"introSeen": True})
    first.goto("/daily/")
    first.locator("[action='/daily/enter/'] button, [formaction='/daily/enter/']").first.click()
    first.wait_for_url("**/duels/*/")
    entry = first.url
    first.goto("/account/")
    double_click(first, "Continue on another device")
    second.goto(first.locator("[data-device-link]").inner_text())
    double_click(second, "Continue on this device")
    assert name_of(second) == name_of(first)

    second.goto(entry)
    table.start()
    table.play(["a1"])
    fill_account(tab := second.context.new_page(), "/login/", account.name)
    expect(tab.get_by_text("1 daily deal")).to_be_visible()
    double_click(tab, "Sign in")
    expect(tab.get_by_text("now in your account")).to_be_visible()
    second.bring_to_front()
    table.play(["b1", "c1"], first=1)
    second.reload()
    table.expect_placed(3)
    assert (name_of(second), name_of(first)) == (account.name, None)


def test_tabs_that_sign_in_together_bring_the_guest_once(site):
    account = site.player()
    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as browser:

        def form():
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get("/login/").text)[1]
            return {"csrfmiddlewaretoken": token, "username": account.name, "password": PASSWORD}

        entry = browser.post("/daily/enter/", data=form()).headers["Location"]
        with ThreadPoolExecutor(3) as tabs:
            posts = tabs.map(
                lambda data: browser.post("/login/", data=data), [form(), form(), form()]
            )
            assert [post.status_code for post in posts] == [302] * 3
        me = browser.get("/api/v1/me").json()
    assert (me["name"], [f"/duels/{duel['id']}/" for duel in me["duels"]]) == (
        account.name,
        [entry],
    )
