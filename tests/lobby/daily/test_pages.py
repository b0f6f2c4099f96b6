"""What the daily deal's pages say is true, at any hour and however long they stay open."""

import html
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rounds.standings import Scores
from lobby.daily import chart, days, pages
from tests.lobby.daily.test_days import in_paris, play_today  # noqa: F401
from tests.support.bots import TOP_ROW
from tests.support.duels import begin, play, registered

HTMX = {"HX-Request": "true"}


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def renewal_of(response):
    """After how many seconds the page asks to be renewed, and where. None if it never does."""
    found = re.findall(r'data-seconds="(\d+)" hx-trigger="due" hx-get="([^"]*)"', response.text)
    assert len(found) <= 1
    return (int(found[0][0]), html.unescape(found[0][1])) if found else None


def test_a_rank_and_its_list_are_renewed_together(clock, signed_in, alice, bob, carol):
    play_today(carol, ["a1"])
    browser = signed_in(carol)
    page = browser.get("/daily/")
    assert "1st of 1" in text_of(page)
    play_today(alice), play_today(bob)
    renewed = text_of(browser.get(renewal_of(page)[1], headers=HTMX))
    assert "3rd of 3" in renewed
    assert "1 alice 170 1 bob 170 3 carol 0" in renewed


def test_standings_that_still_move_are_read_a_page_at_a_time(
    clock, signed_in, monkeypatch, alice, bob
):
    monkeypatch.setattr(pages, "ROWS", 1)
    play_today(alice), play_today(bob, ["a1"])
    browser = signed_in(bob)
    [more] = re.findall(r'href="([^"]*)" rel="next"\s*>', browser.get("/daily/").text)
    second = browser.get(renewal_of(browser.get(more))[1], headers=HTMX)
    assert "Back to the top 2 bob 0" in text_of(second)


@given(st.integers(0, 3000), st.lists(st.integers(0, 3000), min_size=5, max_size=5))
def test_the_chart_puts_scores_in_their_order(mine, others):
    par = [{"level": level, "score": score} for level, score in enumerate(others, 1)]
    drawn = chart.draw(Scores(Counter([mine])), mine, par)
    for level in drawn.levels:
        assert (level.x - drawn.mine.x) * (level.score - mine) >= 0
        assert level.score != mine or level.x == drawn.mine.x


@pytest.mark.parametrize(
    ("winners", "sentence"),
    [
        (["ann"], "ann came first, with 170 points. You came 2nd of 2"),
        (["ann", "ben"], "ann and ben shared first place, with 170 points. You came 3rd of 3"),
        (["ann", "ben", "cy", "dot"], "The best score was 170 points. You came 5th of 5"),
    ],
)
def test_a_tie_for_first_has_no_single_winner(clock, signed_in, carol, winners, sentence):
    players = [registered(name) for name in winners]
    for player in players:
        play_today(player)
    play_today(carol, ["a1"])
    clock.set(days.closing_time(days.today()))
    assert sentence in text_of(signed_in(carol).get("/daily/"))
    own = "You shared first place" if len(winners) > 1 else "You came first"
    assert own in text_of(signed_in(players[-1]).get("/daily/"))


def test_a_past_day_shows_its_own_streak_and_shares_its_own_page(clock, signed_in, alice):
    entries = []
    for day in (5, 6, 7):
        clock.set(f"2027-01-0{day}T12:00Z")
        entries.append(play_today(alice, ["a1"]))
    browser = signed_in(alice)
    assert "Streak 3 days" in text_of(browser.get("/daily/"))
    assert "Streak that day 2 days" in text_of(browser.get("/daily/2027-01-06/"))
    at_table = text_of(browser.get(f"/duels/{entries[0]}/"))
    assert "Streak that day 1 day" in at_table
    assert "http://testserver/daily/2027-01-05/" in at_table


def test_a_first_run_in_play_is_not_taken_for_yesterdays(clock, signed_in, alice):
    begin(days.enter(alice).id, alice)
    assert "You played yesterday" not in text_of(signed_in(alice).get("/daily/"))


def test_pages_left_open_turn_to_the_new_day(clock, client):
    clock.set("2027-01-05T22:59:30Z")
    today, dated, card = (
        renewal_of(client.get(path)) for path in ("/daily/", "/daily/2027-01-05/", "/daily/card/")
    )
    assert all(30 < seconds <= 40 for seconds, __ in (today, dated, card))
    clock.advance(seconds=31)
    assert client.get(today[1], headers=HTMX)["HX-Refresh"] == "true"
    assert text_of(client.get(card[1], headers=HTMX)).startswith("Jan 6")
    ended = client.get(dated[1], headers=HTMX)
    assert "Final standings" in text_of(ended)
    assert renewal_of(ended) is None


def test_an_entry_not_started_by_midnight_says_so_and_offers_the_new_deal(clock, signed_in, alice):
    entry = days.enter(alice).id
    clock.set(days.closing_time(days.today()))
    told = "The deal closed before this run was started Play today’s deal"
    assert told in text_of(signed_in(alice).get(f"/duels/{entry}/"))


def test_a_run_across_midnight_is_resumed_and_keeps_the_standings_open(
    clock, signed_in, alice, bob
):
    clock.set("2027-01-05T22:58Z")
    play_today(bob, ["a1"])
    begin(entry := days.enter(alice).id, alice)
    clock.set("2027-01-05T23:01Z")
    for path in ("/", "/daily/", "/daily/2027-01-05/"):
        assert f'href="/duels/{entry}/">Resume' in signed_in(alice).get(path).text
    waiting = signed_in(bob).get("/daily/")
    assert "The last runs are still being played. Standings so far" in text_of(waiting)
    assert not re.search("Final|came first", waiting.text)
    seconds, address = renewal_of(waiting)
    assert seconds <= 10

    play(entry, alice, TOP_ROW)
    clock.advance(seconds=1)
    ended = text_of(signed_in(bob).get(address, headers=HTMX))
    assert "alice came first" in ended
    assert "Final standings" in ended
    assert "Resume" not in signed_in(alice).get("/").text
