from playwright.sync_api import expect

from tests.browser.coach.test_practice import THINKING_MS
from tests.support.cluster import sql
from tests.support.duels import SEED

CARELESS = ["c3", "b1", "d1", "a2", "e2", "a4"]


def test_a_review_says_why_and_leads_back_to_the_card(new_table, site, alice, bob):
    duel_id = alice.challenge(bob)
    # On some deals the costliest move has no reason.
    sql(site, "UPDATE games_duel SET seed = %s WHERE id = %s", SEED, duel_id)
    alice.play(duel_id, CARELESS)
    bob.play(duel_id, [])
    table = new_table(duel_id, alice)
    page, toggle = table.page, table.page.locator("[data-review]")
    table.button("See the review").dblclick()
    expect(page.locator("[data-verdict]")).to_be_visible(timeout=THINKING_MS)
    expect(toggle).to_have_text("Hide the heat map")
    expect(page.locator("[data-legend]")).to_be_visible()
    toggle.click()
    expect(toggle).to_have_text("Show the heat map")
    expect(page.locator(".is-best, .is-in-question")).to_have_count(0)

    moves = alice.get(f"/duels/{duel_id}/review")["runs"][0]["moves"]
    worst = max(moves, key=lambda move: move["loss"])
    page.locator(f'[data-move="{worst["n"]}"]').click()
    for _ in range(2):
        expect(page.locator(".reason:visible p")).to_have_text(worst["why"]["text"])
        expect(page.locator(".is-best")).to_have_attribute("data-cell", worst["best"])
        lit = {cell for line in worst["why"]["lines"] for cell in line}
        expect(page.locator(".is-in-question")).to_have_count(len(lit))
        page.reload()

    expect(page.get_by_role("link", name="Watch Dragon")).to_be_visible()
    retry = page.locator("[data-retry]").last
    n = int(retry.get_attribute("data-retry"))
    retry.click()
    page.wait_for_url("**/practice/?duel=*")
    table.expect_placed(n)
    assert sorted(table.board()) == sorted(CARELESS[:n])
    table.button("End the run").click()
    expect(page.locator("[data-earlier]")).to_contain_text("At the table", timeout=THINKING_MS)


def test_each_run_of_a_review_is_retried_at_its_own_card(new_table, alice, bob):
    duel_id = alice.challenge(bob)
    alice.play(duel_id, ["a1", "a2"])
    bob.play(duel_id, CARELESS)
    table = new_table(duel_id, alice)
    page = table.page
    table.button("See the review").click()
    expect(page.locator("[data-verdict]").first).to_be_visible(timeout=THINKING_MS)
    links = page.locator("[data-replay-note]").get_by_role("link")
    # As pasted at the end of a sentence.
    page.goto(f"/duels/{duel_id}/#move-2).")
    expect(links).to_have_text(["Retry from here", f"Try {bob.name}’s position"])
    assert links.first.get_attribute("href").endswith(f"?duel={duel_id}&seat=0&move=2")
    page.goto("/about/")
    page.goto(f"/duels/{duel_id}/#move-5.")
    expect(page.locator("[data-position]")).to_have_text("Card 5 of 6")
    expect(links).to_have_text([f"Try {bob.name}’s position"])
    links.click()
    page.wait_for_url("**/practice/?duel=*")
    table.expect_placed(4)
    assert sorted(table.board()) == sorted(CARELESS[:4])
