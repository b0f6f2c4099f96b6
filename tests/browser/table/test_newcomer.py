"""The first ten minutes of someone who knows no poker, on a small phone, in French."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.coach.reasons import Reason, wording
from games.house.puzzles.collection import collection
from games.rules import LINES
from lobby.learn.scenes import SCENES
from tests.browser.table.table import PHONE
from tests.browser.table.test_debrief import THINKING_MS
from tests.support.bots import TOP_ROW
from tests.support.browsers import expect_accessible
from tests.support.cluster import sql
from tests.support.duels import SEED

CARELESS = ["c3", "b1", "d1", "a2", "e2", "a4"]
MAIN_BUTTONS = "main :is(.button-brass, .button-primary):visible"


@pytest.fixture(params=[(360, 640, "light"), (390, 720, "dark")], ids=["360 light", "390 dark"])
def phone(request, new_table, alice):
    width, height, theme = request.param
    screen = PHONE | {"viewport": {"width": width, "height": height}}
    return new_table(None, alice, settings={"theme": theme}, locale="fr-FR", **screen)


def expect_on_screen(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first, selector).to_be_in_viewport(ratio=0.99)


def show_the_longest_reason(place):
    """The longest that any reason can be: every sentence, with its widest blanks."""
    facts = dict.fromkeys([*wording.phrases._PLAIN, *wording.phrases._AMONG_UNSEEN, "unseen"], 24)
    facts |= {"set_size": 3, "crowded_size": 3}
    with translation.override("fr"):
        reasons = [Reason(kind, "a1", "b2", LINES[-2:], facts) for kind in wording.SENTENCES]
        longest = max(map(wording.worded, reasons), key=len)
    place.evaluate("(place, text) => place.lastChild.textContent = text", longest)


def test_the_figures_have_examples_and_each_sheet_closes_from_inside(phone, started):
    page = phone.page
    page.goto(f"/duels/{started}/")
    phone.button("Figures").tap()
    expect(page.locator("[data-figure] .card:visible")).to_have_count(50)
    expect(page.locator('[data-figure="three_of_a_kind"] .card').last).to_have_css(
        "opacity", "0.35"
    )
    expect_on_screen(page, "#sheet", "#sheet .figures")
    expect_accessible(page)
    page.locator("#sheet").get_by_role("button", name="Fermer").tap()
    expect(page.locator("#sheet")).to_be_hidden()

    page.locator('[popovertarget="phrases"]').first.click()
    expect_accessible(page)
    page.locator("#phrases").get_by_role("button", name="Fermer").click()
    expect(page.locator("#phrases")).to_be_hidden()
    expect(phone.cards).to_have_count(0)


def test_even_a_minor_fault_of_accessibility_is_found(new_table):
    page = new_table().page
    page.goto("/about/")
    page.locator("main").evaluate("main => main.append(document.createElement('h2'))")
    with pytest.raises(AssertionError, match="empty-heading"):
        expect_accessible(page)


def test_the_introduction_and_a_hint_show_the_star_and_fit(phone, site):
    # The first hint starts a process, which on a busy machine takes longer than a page waits.
    site.visitor().post("/practice/hint", seed=SEED, cells=["c3"])
    page = phone.page
    page.goto(f"/practice/?seed={SEED}")
    page.locator("[data-help]").click()
    for __ in range(2):
        page.locator("[data-next]").click()
    expect(page.locator(".intro-step.is-current")).to_contain_text("l’étoile, les quatre lignes")
    expect(page.locator(".intro-step.is-current .is-lit")).to_have_count(16)
    expect_on_screen(page, "[data-next]")
    expect_accessible(page)
    page.locator("[data-next]").click()

    page.locator('[data-begin="untimed"]').click()
    phone.play(["c3"], phone.type)
    # Playwright scrolls when it has to try a press again.
    page.evaluate("scrollTo(0, 0)")
    page.mouse.click(*phone.centre(page.locator("[data-hint]")))
    expect(page.locator("[data-reason]")).not_to_be_empty(timeout=THINKING_MS)
    show_the_longest_reason(page.locator("[data-reason]"))
    expect_on_screen(page, "[data-pile]", "[data-board]", "[data-reason]", "[data-star-key]")
    expect_accessible(page)
    page.locator("[data-end]").click()
    expect(page.locator(".rung")).to_have_count(6, timeout=THINKING_MS)
    expect(page.locator(MAIN_BUTTONS)).to_have_count(1)
    expect_accessible(page)


def test_a_puzzle_and_a_lesson_show_their_longest_words_and_the_way_on(phone):
    page = phone.page
    puzzle = next(iter(collection().values()))
    page.goto(f"/puzzles/{puzzle.id}/")
    expect(phone.face_up).to_be_visible()
    phone.type(max(puzzle.losses, key=puzzle.losses.get))
    show_the_longest_reason(page.locator(".task-remark"))
    expect_on_screen(page, "[data-board]", ".task-remark", "[data-star-key]", "[data-onward]")
    expect_accessible(page)

    page.goto("/learn/pairs/")
    with translation.override("fr"):
        longest = max((str(scene.text) for scenes in SCENES.values() for scene in scenes), key=len)
    page.locator(".task-text").evaluate("(task, text) => task.textContent = text", longest)
    expect_on_screen(page, "[data-pile]", "[data-board]", ".task-text")
    phone.type("c2")
    expect_on_screen(page, "[data-board]", ".task-remark", "[data-onward]")
    expect_accessible(page)


def test_a_debrief_is_folded_and_a_costly_move_shows_whole_grids(phone, site, alice, bob):
    page = phone.page
    duel_id = alice.open()
    sql(site, "UPDATE games_duel SET seed = %s WHERE id = %s", SEED, duel_id)
    alice.play(duel_id, CARELESS)
    page.goto(f"/duels/{duel_id}/")
    expect(page.locator("[data-move]").first).to_be_attached(timeout=THINKING_MS)
    expect(page.locator(MAIN_BUTTONS)).to_have_text(["Rejouer"])
    expect_on_screen(page, "h1", "#ladder", MAIN_BUTTONS, "[data-study]")
    assert "étoile" not in page.locator("main").inner_text()
    expect_accessible(page)

    page.locator("[data-study] > summary").press("Space")
    expect(page.locator("[data-verdict] [data-star-key]")).to_be_visible()
    expect_accessible(page)
    page.locator("[data-move]").first.tap()
    show_the_longest_reason(page.locator("[data-advice-why]"))
    expect_on_screen(page, "[data-board]", ".replay-buttons", "[data-advice-why]")
    expect_accessible(page)
    page.wait_for_url("**/#move-*")
    page.reload()
    expect(page.locator("[data-board]")).to_be_visible()

    bob.do("accept", duel_id)
    bob.play(duel_id, CARELESS[::-1])
    page.goto(f"/duels/{duel_id}/")
    expect(page.locator(MAIN_BUTTONS)).to_have_text(["Rejouer"])
    expect_accessible(page)
    page.locator("[data-ask-review]").click()
    page.locator("[data-move]").first.click(timeout=THINKING_MS)
    show_the_longest_reason(page.locator(".reason:visible p").first)
    expect_on_screen(page, "[data-board]", ".replay-buttons", ".reason:visible")
    expect_accessible(page)


def test_a_daily_run_and_a_challenge_end_in_one_main_button(phone, alice):
    page = phone.page
    alice.play(duel_id := alice.post("/daily/enter")["id"], TOP_ROW[:10])
    page.goto(f"/duels/{duel_id}/")
    expect(page.locator(".daily-chart circle")).to_have_count(5, timeout=THINKING_MS)
    expect(page.locator(MAIN_BUTTONS)).to_have_text(["Partager"])
    expect_on_screen(page, "h1", "[data-rank]", MAIN_BUTTONS, "[data-study]")
    expect(page.locator(".daily-chart:visible, #ladder:visible, #luck:visible")).to_have_count(0)
    expect_accessible(page)
    page.locator("[data-comparison] > summary").click()
    expect(page.locator(".daily-chart:visible, #ladder:visible")).to_have_count(2)
    expect_accessible(page)

    tournament = alice.post("/tournaments", name="Vendredi")["id"]
    for path in "/daily/", f"/players/{alice.name}/", "/learn/", f"/tournaments/{tournament}/":
        assert page.goto(path).ok
        expect_accessible(page)

    page.goto("/")
    page.locator('[formaction*="challenge"], [action*="challenge"] button').first.click()
    page.locator("[data-start]").click()
    phone.play(["c3"], phone.type)
    alice.do("finish", duel_id := page.url.split("/")[-2])
    expect(page.locator(".own-time")).to_be_visible()
    challenge = page.url
    expect(page.locator(MAIN_BUTTONS)).to_have_count(1)
    expect_on_screen(page, ".my-place", MAIN_BUTTONS)
    expect(page.locator(".share:visible, .controls:visible")).to_have_count(0)
    expect_accessible(page)
    page.goto(f"/duels/{duel_id}/")
    expect(page.locator(MAIN_BUTTONS)).to_have_text(["Voir le classement"])
    expect_accessible(page)
    page.locator(MAIN_BUTTONS).click()
    expect(page).to_have_url(challenge)
