import io
import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.transaction import Atomic
from django.template.loader import render_to_string
from django.utils import timezone

from games import players
from games.core import storage
from games.duels import snapshot
from games.models import Player
from lobby.accounts import changes, housekeeping
from lobby.models import Announcement, Report
from lobby.moderation import announcements, manners, subjects
from solitaire_poker.version import version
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


def test_a_moderator_sees_the_version_and_times_in_the_sites_zone(moderator, settings, alice):
    settings.SITE_TIME_ZONE = ZoneInfo("Europe/Paris")
    Player.objects.update(joined_at=datetime(2020, 7, 1, 8, 17, tzinfo=UTC))
    for path in PLAYERS, f"{PLAYERS}{alice.pk}/change/":
        page = moderator.get(path).text
        assert [text for text in ("10:17", "Europe/Paris", version()) if text not in page] == []
    assert timezone.get_current_timezone_name() == "UTC"


def test_an_unknown_name_is_no_moderator(db):
    with pytest.raises(CommandError, match="No player has that name"):
        call_command("moderator", "nobody")


def test_a_ban_settles_every_duel_and_can_be_lifted(moderator, api, alice, bob):
    empty, waiting = table(alice), seated(alice, bob)
    begin(running := seated(alice, bob), alice)
    program = api(alice)
    act(moderator, "ban", alice)
    assert [snapshot.load(d).outcome for d in (empty, waiting)] == ["cancelled", "void"]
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


@pytest.mark.parametrize(
    ("name", "error"), [("deleted-x", "reserved"), ("a/b", "Latin"), ("", "required")]
)
def test_a_refused_rename_says_why(moderator, alice, name, error):
    page = moderator.post(f"{PLAYERS}{alice.pk}/change/", {"name": name}).text
    assert error in re.search(r'class="errorlist".*?</ul>', page)[0]
    assert "/players/alice/ban/" in page


def test_a_player_who_is_no_moderator_is_told(signed_in, alice):
    assert "alice, who is not a moderator" in signed_in(alice).get("/admin/", follow=True).text


def test_a_report_from_a_table_names_the_player(signed_in, api, alice, bob, carol):
    page = f"/report/?duel={(duel_id := seated(alice, bob))}"
    assert "Report bob" in signed_in(alice).get(page).text
    signed_in(alice).post(page, {"reason": "cheating"})
    api(bob).post("/reports", duel=duel_id, reason="cheating")
    assert "Which player?" in signed_in(carol).get(page).text
    for about in alice.pk, "", carol.pk:
        signed_in(carol).post(page, {"reason": "other", "about": about})
    named = Report.objects.order_by("pk").values_list("player__name", flat=True)
    assert list(named) == ["bob", "alice", "alice", None]


def test_a_feature_lets_its_things_be_reported(moderator, signed_in, api, alice, bob, monkeypatch):
    club = SimpleNamespace(name="<Aces>", get_absolute_url=lambda: "/clubs/aces/")
    monkeypatch.setitem(subjects.finders, "club", {"aces": club}.get)
    assert "Report &lt;Aces&gt;" in signed_in(alice).get("/report/?club=aces").text
    assert signed_in(alice).post("/report/?club=aces", {"reason": "name"}).url == "/clubs/aces/"
    assert api(bob).post("/reports", club="aces", reason="name") == {}
    assert api(bob).post("/reports", club="kings", reason="name")["code"] == "not_found"
    page = moderator.get("/admin/lobby/report/").text
    assert page.count('<a href="/clubs/aces/">&lt;Aces&gt;</a>') == 2
    assert api(bob).get("/me/data")["reports"][0]["about"] == "<Aces>"


def test_a_moderator_bans_from_a_report(moderator, alice, bob):
    report = manners.report(alice, bob, None, "cheating", "")
    page = f"/admin/lobby/report/{report.pk}/change/"
    assert 'value="Ban bob"' in moderator.get(page).text
    assert "Bob · Banned" in moderator.post(page, {"_ban": "1"}, follow=True).text
    assert (Player.objects.get(name="bob").is_banned, Report.objects.get().handled) == (True, True)
    assert "Banned" in moderator.get(f"{PLAYERS}{bob.pk}/history/").text


def test_only_a_moderator_bans_from_a_players_page(moderator, signed_in, alice, bob):
    report = manners.report(alice, bob, None, "cheating", "")
    for user, offered in (Player.objects.get(name="mod"), True), (alice, False):
        buttons = render_to_string("moderation/_player.html", {"user": user, "player": bob})
        assert ("/players/bob/ban/" in buttons) == offered
    assert signed_in(alice).post("/players/bob/ban/").status_code == 403
    signed_in(alice).post(f"/admin/lobby/report/{report.pk}/change/", {"_ban": "1"})
    for action, banned_before in ("ban", False), ("unban", True):
        assert moderator.get(f"/players/bob/{action}/").status_code == 200
        assert Player.objects.get(name="bob").is_banned == banned_before
        moderator.post(f"/players/bob/{action}/")
    assert Player.objects.get(name="bob").is_active


def test_a_moderator_makes_a_reset_link_but_not_for_a_moderator(moderator, client, alice):
    link = re.search(r"data-link>(\S+)<", act(moderator, "reset_link", alice))[1]
    assert "A new password for alice" in client.get(link).text
    assert "Made a link" in moderator.get(f"{PLAYERS}{alice.pk}/history/").text
    assert "command line" in act(moderator, "reset_link", Player.objects.get(name="mod"))


def test_an_announcement_is_in_the_lobby_until_its_last_day(moderator, client):
    today, add = announcements.today(), "/admin/lobby/announcement/add/"
    form = {"text": "<b>Friday</b> at eight", "text_fr": "Vendredi soir"}
    assert "is past" in moderator.post(add, form | {"until": today - timedelta(days=1)}).text
    moderator.post(add, form | {"until": today})
    assert "&lt;b&gt;Friday" in client.get("/").text
    assert "Vendredi soir" in client.get("/", headers={"Accept-Language": "fr"}).text
    Announcement.objects.update(until=today - timedelta(days=1))
    assert "data-announcement" not in client.get("/").text
    pk = Announcement.objects.get().pk
    moderator.post(f"/admin/lobby/announcement/{pk}/delete/", {"post": "yes"})
    assert not Announcement.objects.exists()


@pytest.mark.storage
def test_whoever_is_deleted_leaves_no_text_in_a_report(api, alice, bob, carol):
    guest = players.new_guest()
    for reporter in alice, guest, carol:
        api(reporter).post("/reports", player="bob", reason="other", details="I live next door")
    changes.delete(alice)
    Player.objects.filter(pk=guest.pk).update(seen_at=timezone.now() - timedelta(days=31))
    housekeeping.remove_idle_guests()
    left = Report.objects.order_by("pk").values_list("reporter", "details")
    assert list(left) == [(None, ""), (None, ""), (carol.pk, "I live next door")]
