"""The result of one's own run, and who may set which runs side by side."""

import json
import re

import pytest

from games import duels, rules
from games.models import Job, Par
from games.rounds import entries
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, begin, play, seated, table
from tests.support.rounds import common_round, open_round, played

DRAGON = ["a1", "a2", "a3", "a4", "a5"] * 10
OF_A_DUEL = "Empty seat", "Invite", "Rematch", "Cancel", "opponent", "Accept", "Challenge"


@pytest.fixture
def par(db):
    scores = [100, 160, 500, 750, 1200]
    Par.objects.create(commitment=rules.commitment(SEED), scores=scores, cells=[DRAGON] * 5)


def replayed(page):
    duel = json.loads(re.search(r'<script id="duel"[^>]*>(.*?)</script>', page.html)[1])
    return [(run["player"], [move["cell"] for move in run["moves"]]) for run in duel["runs"]]


def test_only_its_player_asks_for_a_debrief_or_learns_of_it(look, alice, bob):
    def parts():
        return [look(duel_id, bob, rest).text for rest in ("?whole", "?parts", "debrief/")]

    begin(duel_id := table(alice), alice, TOP_ROW[:49])
    during = parts()
    assert look(duel_id, alice, "debrief/").response.status_code == 286
    duels.finish(duel_id, alice)
    assert parts() == during
    assert not Job.objects.exists()

    mine = look(duel_id, alice)
    assert "are playing your cards" in mine.text
    assert "Your table stays open." in mine.text
    assert SEED not in mine.html
    assert Job.objects.count() == 2


def test_a_busy_site_says_so_and_is_asked_less_often(look, alice):
    play(duel_id := table(alice), alice)
    page, pauses, said = look(duel_id, alice), [], []
    for _ in range(7):
        rest = re.search(r'hx-get="/duels/\w+/(debrief/.*?)"', page.html)[1]
        pauses.append(int(re.search(r"every (\d+)ms", page.html)[1]))
        page = look(duel_id, alice, rest)
        said.append("The site is busy" in page.text)
    assert pauses == [700, 700, 1400, 2800, 5600, 10_000, 10_000]
    assert said == [False, False, True, False, False, False, False]


def test_the_ladder_comes_once_and_before_the_moves(look, alice, par):
    play(duel_id := table(alice), alice)
    news = look(duel_id, alice, "debrief/?tries=x")
    assert "You beat Panda, 170 to 160. Lynx made 500." in news.text
    assert "&amp;ladder" in news.html
    assert look(duel_id, alice, "debrief/?tries=1&ladder").text == ""


def test_a_personal_best_is_one_when_it_is_played(look, alice, bob):
    runs = [play(table(alice), alice, TOP_ROW[:n]) for n in (0, 25, 25, 50)]
    play(table(bob), bob)
    half = runs[1].seats[0].run.score
    told = [re.findall(r"Your first score|Your best was \d+", look(r.id, alice).text) for r in runs]
    assert told == [[], ["Your first score"], [], [f"Your best was {half}"]]


def test_an_entry_speaks_of_no_duel_and_is_sealed_until_its_round_ends(clock, look, alice, bob):
    entry = entries.enter(open_round(hours=1).id, alice).id
    pages = [look(entry, alice), look(entry, bob)]
    play(entry, alice)
    pages += [mine := look(entry, alice), theirs := look(entry, bob)]
    for page in pages:
        assert [word for word in OF_A_DUEL if word in page.text] == []
        assert [part for part in (SEED, "/record", "data-review") if part in page.html] == []
    assert "data-scrubber" in mine.html
    assert "alice scored 170 points" in theirs.text
    assert "data-board" not in theirs.html

    clock.advance(hours=1)
    for page in look(entry, alice), look(entry, bob):
        assert [word for word in OF_A_DUEL if word in page.text] == []
        assert all(part in page.html for part in (SEED, "/record", "data-scrubber"))


def test_an_entry_played_together_hides_its_score(look, alice, bob):
    _, [entry, _] = common_round(alice, bob)
    play(entry, alice)
    assert "alice has played" in look(entry, bob).text
    assert "170 points" not in look(entry, bob, "").html


def test_two_entries_stand_side_by_side_once_revealed(clock, look, alice, bob, carol):
    def against(other):
        return look(first, carol, f"?against={other}")

    round_ = open_round(hours=1)
    first, second = played(round_, alice, TOP_ROW).id, played(round_, bob, DRAGON[:7]).id
    elsewhere = played(open_round(hours=5), carol, TOP_ROW).id
    assert against(second).response.url == f"/duels/{first}/"
    clock.advance(hours=1)
    assert replayed(against(second)) == [("alice", list(TOP_ROW)), ("bob", DRAGON[:7])]
    for other in elsewhere, table(bob), "missing0", "":
        assert against(other).response.url == f"/duels/{first}/"


def test_dragon_shows_no_card_that_the_viewer_has_not_turned(clock, look, par, alice, bob):
    def against_dragon(duel_id, viewer):
        return look(duel_id, viewer, "?against=dragon")

    play(whole := seated(alice, bob), alice)
    play(short := table(alice), alice, TOP_ROW[:48])
    entry = played(open_round(hours=1), alice, TOP_ROW).id
    for duel_id, viewer in (whole, bob), (whole, None), (short, alice), (entry, alice):
        assert against_dragon(duel_id, viewer).response.url == f"/duels/{duel_id}/"
    page = against_dragon(whole, alice)
    assert replayed(page) == [("alice", list(TOP_ROW)), ("house-Dragon", DRAGON)]
    assert SEED not in page.html
    clock.advance(hours=1)
    assert "alice vs Dragon" in against_dragon(entry, None).text


def test_the_page_waits_for_dragon(look, alice, request):
    play(duel_id := table(alice), alice)
    assert "Dragon is playing these cards" in look(duel_id, alice, "?against=dragon").text
    poll = duel_id, alice, "?against=dragon"
    assert look(*poll, hx_request="true").response.status_code == 204
    request.getfixturevalue("par")
    assert look(*poll, hx_request="true").response["HX-Refresh"] == "true"
