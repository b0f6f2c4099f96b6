from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.table.table import PHONE
from tests.support.bots import PASSWORD, TOP_ROW
from tests.support.browsers import expect_accessible, wait_for_htmx
from tests.support.waiting import until


def test_pushed_rows_offer_each_viewer_what_the_page_does(window, site):
    tag, robot = site.player().name, site.player()
    robot.post("/me/bot", password=PASSWORD)
    openers = [site.player(f"{tag}-{n}") for n in range(3)]
    windows = [window(), window(openers[1]), window(robot)]
    terms = {"max_rating": 1499}, {"max_rating": 1500}, {"invite": robot.name}
    ids = [opener.open(**table) for opener, table in zip(openers, terms, strict=True)]
    openers[1].play(ids[1], TOP_ROW[:1])
    offers = [
        (["Sign up to accept", "Sign up to accept", "You are too strong"], "Has begun"),
        (["Accept", "Your table", "You are too strong"], "You have played"),
        (["Accept", "No bots", "No bots"], "Has begun"),
    ]
    for viewer, (offered, begun) in zip(windows, offers, strict=True):
        rows = viewer.rows("tables").filter(has=viewer.page.locator(".who", has_text=f"{tag}-"))
        for _ in ("pushed", "in the page"):
            expect(rows.locator(".row-action")).to_have_text(offered)
            expect(rows.nth(1)).to_contain_text(begun)
            viewer.page.route_web_socket("**/ws/lobby/", lambda socket: None)
            viewer.page.reload()


def test_a_table_is_followed_from_opening_to_result(window, site):
    alice, bob, viewer = site.player(), site.player(), window()
    duel_id = alice.open(max_rating=1600, invite=bob.name)
    row = viewer.rows("tables", alice.name)
    terms = ["Rated", "Up to 1600", f"Invites {bob.name}"]
    expect(row.locator(".row-meta > span")).to_have_text(terms)
    expect(row.locator(".who")).to_have_text(f"{alice.name} 1500?")
    row.get_by_role("link").first.focus()
    viewer.page.keyboard.press("Tab")
    alice.play(duel_id, TOP_ROW[:5])
    expect(row).to_contain_text("Has begun")
    expect(row.get_by_role("link").last).to_be_focused()
    viewer.button("Menu").focus()
    bob.do("accept", duel_id), bob.do("start", duel_id)
    expect(row).to_have_count(0)
    viewer.press(viewer.rows("playing", alice.name), "Watch")
    expect(viewer.face_up).to_be_visible()
    bob.do("finish", duel_id)
    viewer.page.go_back()
    expect(viewer.rows("results", alice.name)).to_be_visible()


def test_an_update_moves_nothing_under_the_pointer(window, site):
    for size in ({"width": 1000, "height": 760}, {"width": 500, "height": 900}):
        first, second, third, me = (site.player() for _ in range(4))
        older, newer = first.open(), second.open()
        viewer = window(me, viewport=size)
        accept = viewer.rows("tables", first.name).get_by_role("button")
        accept.hover()
        place = accept.bounding_box()
        second.do("cancel", newer)
        third.open(invite=me.name)
        expect(viewer.rows("tables", third.name)).to_have_count(1)
        expect(viewer.rows("tables", second.name)).to_have_count(0)
        expect(viewer.page.locator("[data-unread]")).to_have_text("1")
        assert accept.bounding_box() == place
        first.do("cancel", older)
        expect(viewer.page.locator(".row[inert]", has_text=first.name)).to_have_count(1)
        viewer.page.mouse.click(place["x"] + 9, place["y"] + 9)
        gone = viewer.page.locator(".row[inert]", has_text=first.name).locator("button")
        assert gone.bounding_box() == place
        viewer.page.mouse.move(1, 1)
        expect(viewer.rows("tables").first).to_contain_text(third.name)
        expect(viewer.rows("mine")).to_contain_text("Invites you")
        expect(viewer.page.locator("[inert]")).to_have_count(0)


def test_of_two_who_accept_one_is_told(window, site):
    opener, late = site.guest(), window()
    late.page.route_web_socket("**/ws/lobby/", lambda socket: None)
    duel_id = opener.open()
    late.page.reload()
    site.guest().do("accept", duel_id)
    late.press(late.rows("tables", opener.name), "Accept")
    expect(late.page.locator(".toast")).to_contain_text("Someone else has taken the seat.")


def test_new_game_opens_one_table_and_keeps_a_refused_form(window, site):
    me = site.player()
    mine = window(me)
    mine.field("Maximum rating").fill("1450")
    mine.page.get_by_label("Invite a player").fill(site.player().name)
    mine.page.get_by_label("Friendly").check()
    mine.button("New game").click()
    expect(mine.page.locator(".errorlist")).to_contain_text("above this table's maximum of 1450")
    mine.page.get_by_label("Invite a player").clear()
    mine.page.mouse.dblclick(*mine.centre(mine.button("New game")), delay=30)
    opened = mine.duel_id
    [duel] = me.get("/me")["duels"]
    assert (duel["id"], duel["max_rating"], duel["rated"]) == (opened, 1450, False)
    mine.enter().rows("mine").get_by_role("button", name="Cancel table").click()
    expect(mine.page.locator(".lobby-mine")).to_be_hidden()


def test_play_now_a_friend_and_the_house_are_one_click_for_a_visitor(window, new_site):
    site = new_site()
    host, first, second = (window(on=site) for _ in range(3))
    host.button("Challenge friends").click()
    expect(host.prompt).to_contain_text("Everyone gets these same cards")
    first.button("Play now").click()
    first.start()
    second.button("Play now").click()
    assert first.duel_id == second.duel_id != host.duel_id
    fresh = window(on=site)
    fresh.page.get_by_role("button", name="Dragon").click()
    assert site.visitor().duel(fresh.duel_id)["house"] == 5


def test_notices_are_live_on_every_page_but_never_over_a_run(window, site):
    me, rival = site.player(), site.player()
    mine, toast = window(me), "[data-notice]"
    mine.page.goto("/rules/")
    mine.page.wait_for_selector("[data-inbox=live]")
    invited = rival.open(invite=me.name)
    mine.page.locator(toast, has_text=f"{rival.name} invites you").get_by_role("link").click()
    mine.button("Accept").click()
    mine.start()
    me.do("accept", waiting := rival.open())
    rival.play(waiting, [])
    expect(mine.page.locator("[data-unread]")).to_have_text("1")
    expect(mine.page.locator(toast)).to_have_count(0)

    me.do("finish", invited)
    mine.page.locator("[data-inbox]").click()
    newest = mine.page.locator("[data-notices] .row").first
    expect(newest).to_contain_text("it is your turn. Time left: 23\xa0hours")
    rival.do("start", invited)
    expect(newest).to_contain_text(f"{rival.name} is playing now.")
    expect(mine.page.locator("[data-notices] .row")).to_have_count(2)
    newest.get_by_role("link", name="Watch").click()
    expect(mine.face_up).to_be_visible()
    rival.do("finish", invited)
    expect(mine.result).to_be_visible()
    until(lambda: [n["read"] for n in me.get("/inbox")["items"]] == [True] * 2, "all to be read")


def test_invite_decline_block_and_report(window, site):
    alice, bob = site.player(), site.player()
    host, other = window(alice), window(bob)
    host.link("Find a player").click()
    wait_for_htmx(host.page.get_by_role("searchbox")).fill(bob.name.upper())
    expect(host.page.locator("#found .row")).to_have_count(1)
    host.link("Invite").click()
    host.page.wait_for_url("**/new/*")
    host.button("New game").click()
    host.expect_connected()
    host.page.wait_for_selector("[data-inbox=live]")
    other.rows("mine", alice.name).get_by_role("button", name="Decline").click()
    expect(host.page.locator("[data-notice]")).to_contain_text("has declined your invitation")
    expect(other.page.locator("[data-unread]")).to_be_hidden()

    other.page.goto(f"/players/{alice.name}/")
    other.button("Block").click()
    other.link("Report").click()
    other.page.get_by_label("Reason").select_option("Harassment")
    other.button("Send the report").click()
    expect(other.page.locator(".toast")).to_contain_text("A moderator will look")
    host.page.goto(f"/players/{bob.name}/")
    host.link("Invite").click()
    host.button("New game").click()
    expect(host.page.locator(".errorlist")).to_have_text("You cannot invite this player.")
    other.page.goto("/account/")
    other.button("Unblock").click()
    expect(other.page.locator("#blocked")).to_contain_text("You block nobody.")


def test_the_account_page_from_token_to_deletion(window, site):
    me, rival = site.player(), site.player()
    mine, duel_id = window(me), me.challenge(rival)
    other = window(rival)
    other.page.goto(f"/duels/{duel_id}/")
    mine.page.locator("[data-me]").click()
    mine.link("Account").click()
    mine.button("Create a token").click()
    token = mine.page.locator("[data-token]").inner_text()
    assert site.http.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).is_success
    mine.page.reload()
    assert len(me.get("/me/tokens")["items"]) == 2
    with mine.page.expect_download():
        mine.link("Download my data").click()
    mine.page.locator("#delete").get_by_label("Current password").fill(PASSWORD)
    mine.button("Delete my account").click()
    expect(mine.link("Sign in")).to_be_visible()
    expect(other.result).to_contain_text("No result")


def test_axe_finds_no_serious_fault(window, site):
    me, rival = site.player("W" * 17 + "Axe"), site.player()
    duel_id = me.challenge(rival)
    me.play(duel_id, TOP_ROW[:10]), rival.play(duel_id, [])
    me.open(max_rating=1900), rival.open(invite=me.name, max_rating=1900)
    paths = ["/inbox/", f"/players/{me.name}/", "/leaderboards/", "/account/", "/progress/"]
    forms = ["/login/", "/new/", "/players/", "/about/", f"/report/?duel={duel_id}"]
    for viewer, pages in (
        (window(me, color_scheme="dark"), paths),
        (window(me, locale="fr-FR", **PHONE), paths),
        (window(locale="fr-FR", **PHONE), [*forms, "/signup/"]),
    ):
        expect_accessible(viewer.page)
        for path in pages:
            viewer.page.goto(path)
            expect_accessible(viewer.page)
        assert not viewer.errors


def test_on_a_phone_an_invitation_moves_no_button(window, site):
    newcomer, busy = site.player(), site.player()
    busy.open()
    for me in newcomer, busy:
        phone = window(me, **PHONE)
        buttons = [phone.button(name) for name in ("Play now", "New game")]
        places = [button.bounding_box() for button in buttons]
        site.player().open(invite=me.name)
        expect(phone.rows("mine").first).to_contain_text("Invites you")
        expect(phone.rows("mine").first).to_be_visible()
        assert [button.bounding_box() for button in buttons] == places


def test_too_strong_follows_my_rating_and_dates_follow_my_zone(window, site):
    me, rival, opener = site.player(), site.player(), site.player()
    opener.open(max_rating=1500)
    mine = window(me, timezone_id="Pacific/Kiritimati")
    offer = mine.rows("tables", opener.name).locator(".row-action")
    expect(offer).to_have_text("Accept")
    duel_id = me.challenge(rival)
    me.play(duel_id, TOP_ROW[:1])
    rival.post("/me/delete", password=PASSWORD)
    expect(offer).to_have_text("You are too strong")
    expect(mine.rows("mine")).to_contain_text("Win")

    mine.page.goto("/progress/")
    ended = datetime.fromisoformat(me.get("/me/progress")["items"][0]["ended_at"])
    there = ended.astimezone(ZoneInfo("Pacific/Kiritimati"))
    expect(mine.page.locator("[data-runs] time")).to_contain_text(f"{there:%Y, %H:%M}")
    mine.page.evaluate("htmx.ajax('GET', '/progress/', '#content')")
    expect(mine.page.locator("#content > .row time")).to_contain_text(f"{there:%Y, %H:%M}")

    mine.enter()
    me.post("/me/delete", password=PASSWORD)
    expect(mine.link("Sign in")).to_be_visible()


def test_the_inbox_shows_more_in_place_and_keeps_it_when_news_comes(window, site):
    me, rival = site.player(), site.guest()
    for _ in range(32):
        rival.do("cancel", rival.open(invite=me.name))
    mine = window(me)
    mine.page.locator("[data-inbox]").click()
    notices, unread = mine.page.locator("[data-kind]"), mine.page.locator("[data-unread]")
    expect(unread).to_have_text("2")
    mine.link("Show more").click()
    expect(notices).to_have_count(32)
    expect(unread).to_be_hidden()
    mine.page.mouse.move(1, 1)
    mine.page.evaluate("document.addEventListener('inbox', (e) => (window.heard ??= e.detail))")
    invited = rival.open(invite=me.name)
    expect(notices).to_have_count(33)
    assert mine.page.evaluate("heard.latest.duel") == invited
    expect(notices.first).to_contain_text("invites you")
    expect(mine.link("Show more")).to_have_count(0)
