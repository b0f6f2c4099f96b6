import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games import players
from games.duels import snapshot
from games.models import Notice, Player
from games.players import notices
from games.rounds import entries
from lobby.accounts import changes, confirmation, export, housekeeping
from lobby.learn.models import FinishedLesson
from lobby.models import Report
from lobby.moderation import manners
from lobby.puzzles.models import SolverRating
from tests.lobby.accounts.test_recovery import deliver
from tests.support.bots import PASSWORD
from tests.support.duels import SEED, begin, finished, play, seated, table
from tests.support.rounds import open_round

NEW = "a straight beats a flush"


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def test_a_new_password_ends_other_sessions_and_all_tokens(api, signed_in, alice):
    here, elsewhere, program = signed_in(alice), signed_in(alice), api(alice)
    for old, new, error in (("wrong", NEW, "not your password"), (PASSWORD, "1234", "too short")):
        assert error in here.post("/account/password/", {"password": old, "new_password": new}).text
    assert is_signed_in(elsewhere)
    here.post("/account/password/", {"password": PASSWORD, "new_password": NEW})
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert program.get("/me")["code"] == "unauthorized"
    assert api().post("/tokens", name=" ALICE ", password=NEW)["name"] == "alice"


@pytest.mark.parametrize("change", ["password", "email", "bot", "delete"])
def test_a_grave_change_needs_the_password(api, alice, change):
    fields = {"new_password": NEW, "email": "alice@example.org"}
    before = Player.objects.values().get()
    assert api(alice).post(f"/me/{change}", password="wrong", **fields)["code"] == "forbidden"
    assert Player.objects.values().get() == before
    assert "code" not in api(alice).post(f"/me/{change}", password=PASSWORD, **fields)
    assert Player.objects.values().get() != before


def test_a_token_is_shown_once_and_revoked_by_its_owner_alone(api, signed_in, alice, bob):
    client = signed_in(alice)
    page = client.post("/account/tokens/", {"label": "<b>bot</b>"}).text
    token = re.search(r"sp_[\w-]+", page)[0]
    assert "&lt;b&gt;bot" in page
    assert token not in client.get("/account/").text
    [kept] = alice.tokens.all()
    assert api(bob).post(f"/me/tokens/{kept.pk}/revoke")["code"] == "not_found"
    assert players.by_token(token) == alice
    client.post(f"/account/tokens/{kept.pk}/revoke/")
    assert players.by_token(token) is None


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(
    client, signed_in, alice, settings, mailoutbox
):
    assert client.get("/password/").status_code == 404
    assert "/password/" not in client.get("/login/").text
    assert 'name="email"' not in signed_in(alice).get("/account/").text
    settings.MAIL_CONFIGURED = True
    signed_in(alice).post("/account/email/", {"email": "alice@example.org", "password": PASSWORD})
    confirmation.confirm(Player.objects.get())
    answers = [
        client.post("/password/", {"email": email}, headers={"Accept-Language": "fr"}).url
        for email in ("nobody@example.org", "ALICE@example.org")
    ]
    assert not mailoutbox
    deliver()
    [mail] = mailoutbox
    assert (answers, mail.to) == (["/login/"] * 2, ["alice@example.org"])
    assert "nouveau mot de passe" in mail.body
    link = re.search(r"http\S+", mail.body)[0]
    assert client.post(link[:-2] + "x/", {"new_password": NEW}).url == "/password/"
    assert client.post(link, {"new_password": NEW}).url == "/"
    assert is_signed_in(client)
    assert Player.objects.get().check_password(NEW)
    assert client.get(link).url == "/password/"


def test_my_data_holds_what_i_may_see_and_no_secret(signed_in, alice, bob, monkeypatch):
    monkeypatch.setattr(export, "DUELS_A_PART", 1)
    finished(alice, bob)
    begin(seated(alice, bob), bob)
    first, second = (signed_in(alice).get(f"/account/data/{part}/") for part in (1, 2))
    assert first["Content-Disposition"].startswith("attachment")
    assert first.json()["duels"][0]["runs"][0]["score"] == 170
    assert second.json()["duels"][0]["runs"][1]["board"] is None
    assert SEED not in second.text
    assert alice.password not in second.text
    assert signed_in(alice).get("/account/data/3/").status_code == 404


@pytest.mark.storage
def test_deleting_an_account_leaves_the_opponents_history_whole(api, signed_in, alice, bob):
    past, empty, waiting = finished(alice, bob).id, table(alice), seated(alice, bob)
    manners.report(alice, bob, None, "other", "")
    client, program = signed_in(alice), api(alice)
    client.post("/account/delete/", {"password": PASSWORD})
    assert not is_signed_in(client)
    assert program.get("/me")["code"] == "unauthorized"
    assert [snapshot.load(d).outcome for d in (empty, waiting)] == ["cancelled", "void"]
    assert [duel["id"] for duel in api().every("/players/bob/duels")] == [past]
    assert api().get(f"/duels/{past}/record")["runs"][0]["player"].startswith("deleted-")
    assert Report.objects.get().reporter is None
    for path in "/", "/inbox/", "/players/bob/", f"/duels/{past}/", "/account/data/":
        assert "alice" not in signed_in(bob).get(path).text
    assert players.sign_up("alice", PASSWORD) != alice


def test_a_guest_deletes_with_no_password_and_can_set_none(api):
    guest = api(players.new_guest())
    assert guest.post("/me/password", new_password=NEW)["code"] == "registered_only"
    assert guest.post("/me/delete") == {}
    assert Player.objects.get().is_deleted


def test_a_block_stops_invitations_either_way_until_it_is_lifted(api, alice, bob):
    pending = table(bob, invite="alice"), table(alice, invite="bob")
    assert api(alice).post("/players/bob/block") == {}
    assert [snapshot.load(duel_id).invited for duel_id in pending] == [None, None]
    assert [player["name"] for player in api(alice).every("/me/blocked")] == ["bob"]
    assert api(alice).post("/duels", invite="bob")["code"] == "blocked"
    assert api(bob).post("/duels", invite="alice")["code"] == "blocked"
    assert api(alice).post("/players/alice/block")["code"] == "invalid"
    api(alice).post("/players/bob/unblock")
    assert api(bob).post("/duels", invite="alice")["invited"] == "alice"


def test_a_player_blocks_at_most_200(api, alice, bob):
    for _ in range(200):
        manners.block(alice, last := players.new_guest())
    assert api(alice).post("/players/bob/block")["code"] == "limit_reached"
    assert api(alice).post(f"/players/{last.name}/block") == {}


def test_a_report_names_something_that_exists_and_is_kept_once(api, alice, bob):
    caller = api(alice)
    assert caller.post("/reports", reason="other")["code"] == "invalid"
    assert caller.post("/reports", reason="boredom", player="bob")["code"] == "invalid"
    assert caller.post("/reports", reason="other", duel="missing0")["code"] == "not_found"
    for _ in range(2):
        assert caller.post("/reports", reason="name", player="bob", details="Rude") == {}
    assert Report.objects.values_list("player__name", "details").get() == ("bob", "Rude")


@pytest.mark.storage
def test_housekeeping_removes_only_what_nobody_needs(signed_in, alice, bob):
    idle, seated_guest, recent = (players.new_guest() for _ in range(3))
    players.new_token(idle), table(seated_guest), table(alice, invite=idle.name, rated=False)
    changes.delete(deleted := players.new_guest())
    long_ago = timezone.now() - timedelta(days=61)
    Player.objects.exclude(pk=recent.pk).update(seen_at=long_ago)
    finished(alice, bob), signed_in(alice)
    Notice.objects.update(created_at=long_ago), Session.objects.update(expire_date=long_ago)
    fresh = finished(alice, bob).id
    signed_in(bob)
    for chore in housekeeping.CHORES:
        chore()
    assert set(Player.objects.all()) == {alice, bob, seated_guest, recent}, deleted
    assert set(Notice.objects.values_list("duel", flat=True)) == {fresh}
    assert Session.objects.count() == 1


@pytest.mark.storage
def test_an_idle_guest_who_holds_a_features_row_is_kept_and_warned(signed_in):
    pupil, solver, _idle = (players.new_guest() for _ in range(3))
    FinishedLesson.objects.create(player=pupil, slug="lines")
    rating = {"value": 1500, "deviation": 350, "volatility": 0.06}
    SolverRating.objects.create(player=solver, **rating, rated_at=timezone.now())
    Player.objects.update(seen_at=timezone.now() - timedelta(days=61))
    assert housekeeping.remove_idle_guests() == 1
    assert set(Player.objects.all()) == {pupil, solver}
    assert "1 lesson" in signed_in(pupil).get("/login/").text


def test_my_data_holds_entries_and_notices_with_no_duel(api, alice):
    entry = entries.enter(open_round(hours=1).id, alice)
    play(entry.id, alice)
    notices.notify_all([alice.pk], "tournament_new", subject="Friday", link="/tournaments/a/")
    data = api(alice).get("/me/data")
    assert [(duel["id"], duel["seed"]) for duel in data["duels"]] == [(entry.id, None)]
    assert {"duel": None, "subject": "Friday"}.items() <= data["inbox"][-1].items()
    assert SEED not in str(data)


def test_a_ban_that_a_crash_cut_short_is_finished(alice, bob):
    ids = table(alice), seated(bob, alice), table(bob)
    Player.objects.filter(pk=alice.pk).update(is_active=False)
    housekeeping.finish_withdrawals()
    assert [snapshot.load(duel_id).outcome for duel_id in ids] == ["cancelled", "void", ""]
