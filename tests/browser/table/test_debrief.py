"""The end of a run that no opponent has played: a lone table's, and an entry's."""

import re

from playwright.sync_api import expect

from tests.browser.table.table import PHONE, clipped, run_of
from tests.support.bots import TOP_ROW
from tests.support.browsers import expect_accessible
from tests.support.cluster import sql
from tests.support.duels import SEED

# The computer gives way to everything else on the machine.
THINKING_MS = 180_000
COUNT_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => (locks++, {release: () => locks--});"""


def test_a_lone_run_ends_in_a_ladder_a_replay_and_the_next_deal(new_table, site, alice):
    table = new_table(None, alice, **PHONE)
    page = table.page
    page.add_init_script(COUNT_LOCKS)
    # On some deals no card is lucky or unlucky enough to be marked.
    sql(site, "UPDATE games_duel SET seed = %s WHERE id = %s", SEED, duel_id := alice.open())
    page.goto(f"/duels/{duel_id}/")
    table.expect_connected()
    assert page.evaluate("locks") == 0
    table.start()
    assert page.evaluate("locks") == 1
    page.evaluate("""() => new MutationObserver(() => {
        window.lastClock = document.querySelector("[data-clock]")?.textContent ?? lastClock;
    }).observe(document.body, {childList: true, subtree: true})""")
    alice.place(duel_id, TOP_ROW)
    run = run_of(alice, duel_id)
    expect(table.debrief.get_by_role("heading", level=1)).to_have_text(f"{run['score']} points")
    left = -((run["moves"][-1]["ms"] - 300_000) // 1000)
    assert page.evaluate("[lastClock, locks]") == [f"{left // 60}:{left % 60:02}", 0]
    again = table.button("Play again").bounding_box()
    assert again["y"] + again["height"] <= PHONE["viewport"]["height"]

    expect(page.locator("[data-move]")).to_have_count(3, timeout=THINKING_MS)
    debrief = alice.get(f"/duels/{duel_id}/debrief")
    scores = sorted([run["score"], *(level["score"] for level in debrief["par"])], reverse=True)
    expect(page.locator(".rung-score")).to_have_text(list(map(str, scores)))
    expect(page.locator("[data-luck]")).to_contain_text(f"You scored {run['score']}")
    expect(page.locator(".chart-luck polygon").first).to_be_attached()
    assert table.button("Play again").bounding_box() == again
    page.locator("[data-study] > summary").click()
    expect_accessible(page)

    costly = debrief["moves"][int(page.locator("[data-move]").first.get_attribute("data-move"))]
    page.locator("[data-move]").first.tap()
    expect(page.locator("[data-position]")).to_have_text(f"Card {costly['n'] + 1} of 50")
    expect(page.locator(".replay .is-best")).to_have_attribute("data-cell", costly["best"])
    expect(page.locator(".replay .is-best")).to_be_in_viewport()
    assert clipped(page) == []

    table.button("Play again").tap()
    expect(table.button("Start")).to_be_visible()
    assert duel_id not in page.url
    assert alice.duel(duel_id)["state"] == "open"
    assert not table.errors


def test_an_entry_opens_by_itself_when_its_round_is_revealed(new_table, site, alice):
    # A duel's id has the form of a round's.
    round_id = duel_id = alice.open()
    columns = "id, seed, seconds, together, void, closes_at"
    values = "id, seed, seconds, false, false, expires_at"
    sql(
        site,
        f"INSERT INTO games_round ({columns}) SELECT {values} FROM games_duel WHERE id = %s",
        duel_id,
    )
    sql(
        site,
        "UPDATE games_duel SET round_id = id, state = 'playing', rated = false WHERE id = %s",
        duel_id,
    )
    mine, visitor = new_table(duel_id, alice), new_table(duel_id)
    mine.page.evaluate("document.addEventListener('duel', ({detail}) => window.told = detail)")
    mine.start()
    mine.play(["c3", "a1"])
    expect(visitor.page.locator("[data-state]")).to_have_text("2 of 50 placed")
    mine.end_run()
    expect(visitor.result).to_have_text(f"{alice.name} scored 0 points")
    expect(visitor.cards).to_have_count(0)
    expect(mine.debrief.locator("[data-board] [data-card]")).to_have_count(2)
    assert mine.page.evaluate("[told.state, told.seed]") == ["over", None]

    ended = "SELECT ended_at FROM games_duel WHERE id = %s"
    sql(site, f"UPDATE games_round SET closes_at = ({ended}) WHERE id = %s", duel_id, round_id)
    expect(visitor.cards).to_have_count(2)
    for table in mine, visitor:
        expect(table.page.locator(".fairness")).to_contain_text(alice.duel(duel_id)["seed"])
        assert not table.errors


def test_a_debrief_comes_when_the_network_does_and_takes_no_press_at_first(
    new_table, alice, started
):
    table = new_table(started, alice)
    table.expect_connected()
    table.page.evaluate("""() => new MutationObserver(() => {
        const again = document.querySelector("[data-debrief] .play-again button");
        if (again) window.ignored ||= getComputedStyle(again).pointerEvents === "none";
    }).observe(document.body, {attributes: true, subtree: true})""")
    table.page.route(whole := re.compile(r"\?whole"), lambda route: route.abort())
    with table.page.expect_request(whole):
        alice.do("finish", started)
    table.page.unroute(whole)
    expect(table.debrief).to_contain_text("Stay to watch")
    assert table.page.evaluate("ignored")
    expect(table.button("Play again")).to_have_css("pointer-events", "auto")
