"""Nobody is signed out by a second tab, a second click or a second site."""

import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
from playwright.sync_api import expect

from tests.browser.table.table import Table
from tests.support.bots import PASSWORD
from tests.support.browsers import http_session

SMALL = {"viewport": {"width": 800, "height": 700}, "reduced_motion": "reduce"}
NEW = "a straight beats a flush"


def name_of(page, url=""):
    return page.request.get(f"{url}/api/v1/me").json().get("name")


def fill_account(page, path, name):
    page.goto(path)
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)


def double_click(page, label):
    """The first post reaches the server, and the second click makes the browser drop its answer."""
    button = page.get_by_role("button", name=label, exact=True)
    posts = []

    def lose_the_first_answer(route):
        if route.request.method != "POST" or posts:
            return route.continue_()
        # Sent outside the browser, whose cookies stay as they were.
        request = route.request
        posts.append(
            httpx.post(
                request.url,
                content=request.post_data,
                headers=request.all_headers(),
                trust_env=False,
                timeout=30,
            )
        )
        return route.abort("aborted")

    page.route("**/*", lose_the_first_answer)
    with page.expect_event("requestfailed"):
        button.click(no_wait_after=True)
    with page.expect_navigation():
        button.click()
    page.unroute("**/*")
    assert posts[0].status_code in (200, 302)


def test_signing_up_in_another_tab_leaves_a_run_going(site, new_page):
    table = Table(page := new_page(site, **SMALL))
    table.remember({"introSeen": True})
    page.goto("/")
    page.get_by_role("button", name="Challenge friends").first.click()
    table.start()
    table.play(["a1"])
    fill_account(other := page.context.new_page(), "/signup/", name := uuid.uuid4().hex[:12])
    before = "; ".join(f"{c['name']}={c['value']}" for c in page.context.cookies())
    other.get_by_role("button", name="Sign up").click()
    expect(other.get_by_text(f"Welcome, {name}")).to_be_visible()
    late = httpx.get(f"{site.url}/api/v1/me", headers={"Cookie": before}, trust_env=False)
    assert (late.json()["name"], late.headers.get("Set-Cookie")) == (name, None)
    page.bring_to_front()
    table.play(["b1", "c1"], first=1)
    page.reload()
    table.expect_placed(3)
    assert name_of(page) == name


def test_a_double_click_on_each_form_of_an_account(site, new_page):
    fill_account(page := new_page(site, **SMALL), "/signup/", name := uuid.uuid4().hex[:12])
    double_click(page, "Sign up")
    expect(page.get_by_text(f"Welcome, {name}")).to_be_visible()
    page.goto("/account/")
    page.locator("#password_password").fill(PASSWORD)
    page.locator("#password_new_password").fill(NEW)
    double_click(page, "Change the password")
    expect(page.get_by_text("Your password is changed")).to_be_visible()
    double_click(page, "Create a token")
    expect(page.locator("[data-token]")).to_be_visible()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    page.locator("#delete_password").fill(NEW)
    double_click(page, "Delete my account")
    expect(page.get_by_text("Your account is deleted")).to_be_visible()


def test_posts_that_overlap_are_acted_on_once(site):
    client = http_session(site, site.player().name)
    with closing(client), ThreadPoolExecutor(3) as threads:
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get("/account/").text)[1]
        form = {"csrfmiddlewaretoken": token}
        pages = threads.map(lambda _: client.post("/account/tokens/", data=form).text, range(3))
        assert len({re.search(r"sp_[\w-]{43}", page)[0] for page in pages}) == 1


def test_the_second_half_of_a_double_click_does_nothing_on_the_next_page(site, new_page):
    page = new_page(site, site.player(), **SMALL)
    page.goto(f"/players/{site.player().name}/")
    with page.expect_navigation():
        page.get_by_role("button", name="Block", exact=True).click()
    page.evaluate("addEventListener('submit', e => { e.preventDefault(); window.sent = true })")
    page.get_by_role("button", name="Unblock").hover()
    for count, sent in (2, None), (1, True):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert page.evaluate("window.sent") == sent


def test_a_form_still_works_after_signing_in_from_another_tab(site, new_page):
    (page := new_page(site, **SMALL)).goto("/")
    fill_account(other := page.context.new_page(), "/login/", name := site.player().name)
    with other.expect_navigation():
        other.get_by_role("button", name="Sign in").click()
    page.bring_to_front()
    page.get_by_role("button", name="Challenge friends").first.click()
    page.wait_for_url("**/duels/*/")
    me = page.request.get("/api/v1/me").json()
    assert (me["name"], len(me["duels"])) == (name, 1)


def test_two_sites_on_one_host_keep_their_guests(site, new_site, new_page):
    page, urls, guests = new_page(site, **SMALL), (site.url, new_site().url), []
    (table := Table(page)).remember({"introSeen": True})
    for url in urls:
        page.goto(url)
        page.get_by_role("button", name="Challenge friends").first.click()
        table.start()
        guests.append(name_of(page, url))
    assert [name_of(page, url) for url in urls] == guests
    assert all(name.startswith("guest-") for name in guests)
