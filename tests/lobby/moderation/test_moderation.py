import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.transaction import Atomic

from games.core import storage
from games.duels import snapshot
from games.models import Player
from lobby.models import Report
from lobby.moderation import manners
from tests.support.bots import PASSWORD
from tests.support.duels import SEED, begin, finished, play, registered, seated, table

PLAYERS = "/admin/games/player/"


@pytest.fixture
def moderator(signed_in):
    player = registered("mod")
    assert signed_in(player).get("/admin/").status_code == 302
    call_command("moderator", "MOD", stdout=io.StringIO())
    return signed_in(player)


def act(client, action, player):
    form = {"action": action, "_selected_action": player.pk}
    return client.post(PLAYERS, form, follow=True).text


def test_an_unknown_name_is_no_moderator(db):
    with pytest.raises(CommandError, match="No player has that name"):
        call_command("moderator", "nobody")


def test_a_ban_settles_every_duel_and_can_be_lifted(moderator, api, alice, bob):
    empty, waiting = table(alice), seated(alice, bob)
    begin(running := seated(alice, bob), alice)
    program = api(alice)
    act(moderator, "ban", alice)
    assert [snapshot.load(d).outcome for d in (empty, waiting)] == ["cancelled", "forfeit"]
    assert snapshot.load(running).seats[0].state == "done"
    assert program.get("/me")["code"] == "unauthorized"
    assert api().post("/tokens", name="alice", password=PASSWORD)["code"] == "unauthorized"
    act(moderator, "unban", alice)
    assert program.get("/me")["name"] == "alice"
    assert "can be banned" in act(moderator, "ban", Player.objects.get(name="mod"))


def test_search_rename_and_bots(moderator, api, alice, bob):
    helene = registered("Hélène")
    found = moderator.get(PLAYERS, {"q": "HELEN"}).text
    assert ("Hélène" in found, "alice" in found) == (True, False)
    for name, error in (("BOB", "taken"), ("guest-1", "reserved"), ("a b", "Latin letters")):
        assert error in moderator.post(f"{PLAYERS}{helene.pk}/change/", {"name": name}).text
    moderator.post(f"{PLAYERS}{helene.pk}/change/", {"name": "Léna", "is_staff": "on"})
    assert not Player.objects.named("lena").get().is_staff
    act(moderator, "mark_bot", bob)
    assert api().get("/players/bob")["kind"] == "bot"
    act(moderator, "mark_person", bob)
    assert api().get("/players/bob")["kind"] == "registered"


def test_a_report_is_read_as_text_and_handled(moderator, alice, bob):
    report = manners.report(alice, bob, table(bob), "cheating", "<script>x</script>")
    assert "&lt;script&gt;x" in moderator.get(f"/admin/lobby/report/{report.pk}/change/").text
    form = {"action": "mark_handled", "_selected_action": report.pk}
    moderator.post("/admin/lobby/report/?q=bob", form)
    assert Report.objects.get().handled


def test_a_moderator_sees_a_duel_as_a_visitor_does(moderator, alice, bob):
    play(undecided := seated(alice, bob), alice)
    page = moderator.get(f"/admin/games/duel/{undecided}/change/").text
    assert "alice · sealed" in page
    assert SEED not in page
    page = moderator.get(f"/admin/games/duel/{finished(alice, bob).id}/change/").text
    assert "alice · 170" in page
    assert SEED in page
    assert undecided in moderator.get("/admin/games/duel/?q=Alice&state__exact=playing").text


@pytest.mark.parametrize(
    "query",
    [
        "games/duel/?seed__startswith=0",
        "games/duel/?due_at__isnull=True",
        "games/duel/?runs__score__gt=100",
        "games/player/?password__startswith=m",
        "lobby/report/?duel__seed__startswith=0",
    ],
)
def test_no_filter_spells_out_a_secret(moderator, query):
    assert moderator.get(f"/admin/{query}").status_code == 400


def test_no_page_opens_a_transaction_before_its_turn_to_write(moderator, alice, monkeypatch):
    """On SQLite that would deadlock with whoever has the turn."""
    turns, enter = [], Atomic.__enter__

    def note_turn(atomic):
        turns.append(storage._sqlite_writer._is_owned() or connection.vendor != "sqlite")
        enter(atomic)

    monkeypatch.setattr(Atomic, "__enter__", note_turn)
    moderator.get(f"{PLAYERS}{alice.pk}/change/")
    moderator.post(f"{PLAYERS}{alice.pk}/change/", {"name": "alicia"})
    assert moderator.post(f"{PLAYERS}{alice.pk}/delete/").status_code == 403
    act(moderator, "ban", alice)
    assert set(turns) == {True}
