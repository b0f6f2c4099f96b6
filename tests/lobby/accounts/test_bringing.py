"""A guest who signs in."""

import json
import random
from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import ForeignObjectRel
from django.test import Client
from django.utils import timezone

from games import duels, players
from games.core.refusals import Refusal
from games.models import Block, Duel, Player, Result, Rivalry, Run, Totals
from games.rounds import entries, standings
from games.rules import record
from lobby.accounts import bringing, changes, housekeeping, recovery
from lobby.clubs import founding, members
from lobby.common import personal_data
from lobby.learn.models import FinishedLesson
from lobby.models import Report
from lobby.puzzles.models import Attempt, SolverRating
from lobby.tournaments import entering
from tests.lobby.tournaments.evening import HIGH, LOW, MIDDLE, Evening
from tests.support.bots import PASSWORD, TOP_ROW
from tests.support.duels import begin, finished, play, registered, seated, table
from tests.support.rounds import common_round, open_round, played

pytestmark = pytest.mark.storage

ALICE = {"username": "alice", "password": PASSWORD}
LINKS = {
    f"{link.related_model._meta.label}.{link.field.name}": link
    for link in Player._meta.get_fields(include_hidden=True)
    if isinstance(link, ForeignObjectRel)
}
ONLY_MODERATORS_HAVE = {
    "admin.LogEntry.user",
    "games.Player_groups.player",
    "games.Player_user_permissions.player",
}


@pytest.fixture
def guest(db):
    return players.new_guest()


def left_to(guest):
    return {
        name
        for name, link in LINKS.items()
        if link.related_model._base_manager.filter(**{link.field.name: guest}).exists()
    }


def board(round_):
    round_.refresh_from_db()
    scores = standings.scores_of(round_)
    rows = standings.page(round_, scores)[0]
    assert scores.total == len(rows)
    return [(row.rank, row.player.name.partition("-")[0], row.score) for row in rows]


def test_every_row_that_points_to_a_player_is_answered_for():
    """If this fails, name the new foreign key in `personal_data.brings`, and move its rows."""
    covered = {link for links in personal_data.bringers.values() for link in links}
    assert covered == LINKS.keys() - ONLY_MODERATORS_HAVE


def test_everything_comes_over_as_the_page_says(signed_in, api, guest, alice, bob, carol):
    won, browser = finished(guest, bob), signed_in(guest)
    browser.post("/daily/enter/")
    invitation = duels.invite(table(bob, rated=False), bob, guest.name).id
    club = founding.found(bob, "Aces", open=True)
    members.join(club.slug, guest, "", "", "Al")
    evening = Evening(bob, guest, bob, rounds=1, club=club.slug)
    evening.play({guest: HIGH, bob: LOW})
    assert api().get("/clubs/aces/ladder")["items"][0]["player"] == guest.name
    FinishedLesson.objects.create(player=guest, slug="lines")
    Attempt.objects.create(player=guest, puzzle=1, cell="a1", right=True)
    rating = {"value": 1600, "deviation": 99, "volatility": 0.06, "rated_at": timezone.now()}
    SolverRating.objects.create(player=guest, **rating)
    Block.objects.create(blocker=carol, blocked=guest)
    Report.objects.create(reporter=carol, player=guest)
    page, had = browser.get("/login/").text, left_to(guest)
    for kind in "duel", "daily deal", "tournament", "club", "lesson", "puzzle":
        assert f"<li>1 {kind}</li>" in page

    assert "now in your account" in browser.post("/login/", ALICE, follow=True).text
    assert (left_to(guest), had - left_to(alice)) == (set(), set())
    assert api().get(f"/duels/{won.id}")["winner"] == "alice"
    assert api().get(f"/duels/{invitation}")["invited"] == "alice"
    assert api().get("/clubs/aces/ladder")["items"][0]["player"] == "alice"
    assert evening.standings()[0] == (1, "alice", 2)
    me = api().get("/players/alice")
    assert (me["wins"], me["rating"]) == (1, 1500)
    assert Client().get(guest.get_absolute_url()).url == alice.get_absolute_url()


def test_someone_else_declines_and_a_wrong_password_moves_nothing(signed_in, guest, alice, bob):
    browser = signed_in(guest)
    assert "data-bringing" not in browser.get("/login/").text
    finished(guest, bob)
    declined = ALICE | {"leave_guest": "on"}
    assert (
        'name="leave_guest" checked' in browser.post("/login/", declined | {"password": "x"}).text
    )
    browser.post("/login/", ALICE | {"password": "x"})
    browser.post("/login/", declined)
    assert browser.get("/api/v1/me").json()["name"] == "alice"
    assert (guest.runs.count(), alice.runs.count()) == (1, 0)
    browser.post("/login/", ALICE | {"username": "bob"})
    assert Player.objects.filter(is_active=True).count() == 3


def test_the_old_cookie_follows_for_a_moment_and_gains_nothing_that_lasts(
    signed_in, clock, guest, alice
):
    browser, late = signed_in(guest), Client()
    late.cookies["sessionid"] = browser.cookies["sessionid"].value
    browser.post("/login/", ALICE)
    assert late.get("/api/v1/me").json()["name"] == "alice"
    assert late.post("/api/v1/me/tokens", {}, "application/json").json()["code"] == "forbidden"
    clock.advance(seconds=31)
    assert (late.get("/api/v1/me").status_code, browser.get("/api/v1/me").status_code) == (401, 200)


def test_a_token_brings_its_guest_and_ends(api, guest, alice):
    mine, old = table(guest), api(guest)
    assert old.post("/tokens", name="alice", password=PASSWORD)["name"] == "alice"
    assert old.get("/me")["code"] == "unauthorized"
    assert [duel["id"] for duel in api(alice).get("/me")["duels"]] == [mine]


def test_a_failure_moves_nothing_and_a_repeat_changes_nothing(monkeypatch, guest, alice, bob):
    finished(guest, bob)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setitem(personal_data.bringers, lambda *_: 1 / 0, ())
        bringing.bring(guest, alice)
    assert (players.find(guest.name).runs.count(), left_to(alice)) == (1, set())
    assert [bringing.bring(guest, account) for account in (alice, alice, bob)] == [
        True,
        False,
        False,
    ]
    assert players.find("alice").wins == 1


@pytest.mark.parametrize("first", ["guest", "account"])
@pytest.mark.parametrize("first_has_ended", [True, False])
@pytest.mark.parametrize("second", ["waiting", "playing", "done"])
def test_the_run_that_started_first_counts(
    api, clock, guest, alice, bob, first, first_has_ended, second
):
    round_ = open_round(hours=1)
    early, late = (guest, alice) if first == "guest" else (alice, guest)
    spare, kept = (entries.enter(round_.id, player).id for player in (late, early))
    begin(kept, early, TOP_ROW[:2])
    if first_has_ended:
        duels.finish(kept, early)
    clock.advance(seconds=5)
    if second != "waiting":
        (play if second == "done" else begin)(spare, late, TOP_ROW)
    played(round_, bob, TOP_ROW)
    bringing.bring(guest, alice)

    assert entries.enter(round_.id, alice).id == kept
    assert duels.finish(kept, alice).seats[0].run.placed == 2
    other = api(alice).get(f"/duels/{spare}")
    assert (other["state"], other["my_seat"], other["runs"][0]["moves"]) == ("over", None, None)
    assert board(round_) == [(1, "bob", 170), (2, "alice", 0)]
    clock.advance(hours=2)
    assert board(round_) == [(1, "bob", 170), (2, "alice", 0)]
    assert round_.revealed_at


def test_cards_that_the_server_placed_start_no_run(guest, alice):
    round_, (played_late, absent) = common_round(guest, alice)
    for entry, missed in (played_late, 0b01), (absent, 0b11):
        moves = {"placed": 2, "cells": "b1d1", "times": "10000 15000 ", "missed": missed}
        Run.objects.filter(duel=entry).update(**moves)
    bringing.bring(guest, alice)
    assert entries.entry_of(round_.id, alice.pk) == played_late


def test_a_revealed_round_keeps_its_standings(clock, guest, alice, bob):
    both, one = open_round(hours=1), open_round(hours=1)
    entries.enter(one.id, alice)
    played(one, guest, TOP_ROW)
    for player, cards in (guest, 50), (bob, 50), (alice, 1):
        played(both, player, TOP_ROW[:cards])
        clock.advance(seconds=1)
    clock.advance(hours=2)
    bringing.bring(guest, alice)
    assert board(both) == [(1, "deleted", 170), (1, "bob", 170), (3, "alice", 0)]
    assert board(one) == [(1, "alice", 170)]


@pytest.mark.parametrize("guests", ["waiting", "playing", "done"])
@pytest.mark.parametrize("accounts", ["waiting", "playing"])
def test_at_one_undecided_duel_nothing_is_shown_or_won_twice(api, guest, alice, guests, accounts):
    duel_id = seated(guest, alice)
    for player, state in (guest, guests), (alice, accounts):
        if state != "waiting":
            (play if state == "done" else begin)(duel_id, player, TOP_ROW[:5])
    bringing.bring(guest, alice)
    housekeeping.finish_withdrawals()
    seen = api(alice).get(f"/duels/{duel_id}")
    assert seen["my_seat"] == 1
    assert seen["runs"][0]["player"].startswith("deleted-")
    if (guests, accounts) == ("waiting", "waiting"):
        assert seen["state"] == "over"
        return
    assert (seen["seed"], seen["runs"][0]["moves"], seen["runs"][0]["score"]) == (None, None, None)
    expected = {"waiting": "forfeit"}.get(guests, "void" if accounts == "waiting" else "draw")
    assert play(duel_id, alice, TOP_ROW[: 50 if accounts == "waiting" else 5]).outcome == expected
    record.verify(record.read(json.dumps(api().get(f"/duels/{duel_id}/record")).encode()))
    assert "banned" not in Client().get(f"/duels/{duel_id}/").text


def test_a_table_opened_for_oneself_cannot_be_taken(guest, alice):
    mine = duels.invite(table(guest), guest, "alice").id
    play(mine, guest)
    bringing.bring(guest, alice)
    assert (Duel.objects.get().invited, alice.notices.count()) == (None, 0)
    with pytest.raises(Refusal):
        duels.accept(mine, alice)


def test_a_strangers_sealed_run_stays_sealed(api, guest, alice, bob):
    play(duel_id := seated(guest, bob), bob)
    begin(duel_id, guest)
    bringing.bring(guest, alice)
    mine, theirs = api(alice).get(f"/duels/{duel_id}")["runs"]
    assert (mine["state"], len(mine["moves"]), theirs["moves"]) == ("playing", 7, None)


@pytest.mark.parametrize("seed", range(3))
def test_totals_equal_a_recount(db, seed):
    chance, guest = random.Random(seed), players.new_guest()
    low, alice, high = map(registered, ["low", "alice", "high"])
    for _ in range(14):
        pair = chance.sample([chance.choice([guest, alice]), chance.choice([low, high])], 2)
        pair = [guest, alice] if chance.random() < 0.2 else pair
        duel_id = seated(*pair, rated=False)
        for player in pair:
            play(duel_id, player, TOP_ROW[: chance.choice([1, 20, 50])])
    bringing.bring(guest, alice)
    runs = list(Run.objects.filter(player=alice))
    alice.refresh_from_db()
    results, totals = Counter(run.result for run in runs), Totals.objects.get(player=alice)
    assert (alice.wins, alice.draws, alice.losses) == (results[1], results[0.5], results[0])
    scores = [run.score for run in runs]
    assert (totals.runs, totals.points, totals.best) == (len(runs), sum(scores), max(scores))
    assert sum(totals.figures.values()) == sum(run.placed // 5 for run in runs)
    for other, turn in (low, -1), (high, 1):
        met = Counter(run.result for run in runs if run.duel.runs.filter(player=other).exists())
        first, second = (alice, other)[::turn]
        kept = Rivalry.objects.get(player=first, opponent=second)
        assert (kept.wins, kept.draws, kept.losses)[::turn] == (met[1], met[0.5], met[0])


@pytest.mark.parametrize("account_entered", [True, False])
def test_a_tournament_has_no_ghost(guest, alice, bob, account_entered):
    evening = Evening(bob, bob, guest, *[alice] * account_entered, rounds=3)
    entering.enter(evening.id, guest, "Al")
    evening.play({guest: HIGH, bob: LOW})
    evening.deal()
    evening.place(guest, 3)
    bringing.bring(guest, alice)
    evening.finish(alice, HIGH)
    evening.finish(bob, MIDDLE)
    evening.close()
    evening.play({alice: HIGH, bob: LOW})
    assert evening.standings() == [(1, "alice", 6), (2, "bob", 3)]


def test_final_standings_stay(guest, alice, bob):
    evening = Evening(bob, bob, guest, alice, rounds=1)
    entering.enter(evening.id, guest, "Al")
    evening.play({guest: HIGH, bob: MIDDLE, alice: LOW})
    bringing.bring(guest, alice)
    rows = [(rank, name.partition("-")[0], points) for rank, name, points in evening.standings()]
    assert rows == [(1, "deleted", 3), (2, "bob", 2), (3, "alice", 1)]
    assert Result.objects.count() == 3


def test_a_removed_account_does_not_come_back_through_a_guest(guest, alice, bob):
    club = founding.found(bob, "Aces", open=True)
    for player in guest, alice:
        members.join(club.slug, player, "", "")
    members.remove(club.slug, bob, alice)
    evening = Evening(bob, guest, club=club.slug)
    bringing.bring(guest, alice)
    assert (club.role_of(alice), evening.row.field.count()) == ("removed", 0)


def test_the_first_answer_to_a_puzzle_stays_the_first(guest, alice):
    for puzzle, order in (1, [guest, alice]), (2, [alice, guest]):
        for n, player in enumerate(order):
            at = timezone.now() + timedelta(seconds=n)
            Attempt.objects.create(player=player, puzzle=puzzle, right=bool(n), made_at=at)
    bringing.bring(guest, alice)
    assert list(Attempt.objects.values_list("player", "right")) == [(alice.pk, False)] * 2


def test_a_new_password_signs_in_likewise(signed_in, guest, alice):
    table(guest)
    signed_in(guest).post(
        recovery.path_to_hand_over(alice), {"new_password": "a straight beats a flush"}
    )
    assert alice.runs.count() == 1


def test_a_banned_guest_is_not_brought(guest, alice):
    table(guest)
    changes.ban(players.find(guest.name))
    assert not bringing.bring(guest, alice)
