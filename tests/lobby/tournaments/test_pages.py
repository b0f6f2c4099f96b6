from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Player
from lobby.accounts import changes
from lobby.tournaments import organising
from lobby.tournaments.models import Tournament
from tests.lobby.tournaments.evening import HIGH, LOW, Evening
from tests.support.duels import registered

TERMS = {"name": "Friday", "rounds": 3, "pause_seconds": 30}


def test_a_start_time_is_read_in_the_organisers_zone(signed_in, olga):
    day = timezone.now() + timedelta(days=3)
    form = TERMS | {"starts_at": f"{day:%Y-%m-%d}T20:30", "zone": "Asia/Tokyo"}
    answer = signed_in(olga).post("/tournaments/new/", form)
    made = Tournament.objects.get()
    assert answer.url == made.get_absolute_url()
    assert made.starts_at == datetime(day.year, day.month, day.day, 11, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "fields",
    [
        {"starts_at": "2020-01-01T20:00"},
        {"starts_at": "0001-01-01T00:00", "zone": "Asia/Tokyo"},
        {"starts_at": "2099-03-29T02:30", "zone": "Europe/Paris"},
        {"rounds": 21, "zone": "../../etc"},
    ],
)
def test_a_refused_form_keeps_what_was_typed(signed_in, olga, fields):
    page = signed_in(olga).post("/tournaments/new/", TERMS | fields).text
    assert 'value="Friday"' in page
    assert "errorlist" in page
    assert not Tournament.objects.exists()


def test_a_visitor_enters_as_a_guest_unless_the_name_is_refused(evening, client):
    assert "A registered player has" in client.post(f"{evening.url}/", {"name": "alice"}).text
    assert not Player.objects.filter(kind="guest").exists()
    assert "You are in." in client.post(f"{evening.url}/", {"name": "Zoé"}, follow=True).text
    assert evening.standings()[-1] == (1, "Zoé", 0)


def test_every_page_keeps_the_name_as_text(olga, alice, bob, signed_in):
    evening, browser = Evening(olga, alice, bob, name="<i>x</i>"), signed_in(olga)
    evening.play({alice: HIGH, bob: LOW})
    own = ["", "screen/", "standings/", "players/", f"rounds/{evening.round_id}/"]
    for path in ["/", "/tournaments/", *(f"{evening.url}/{page}" for page in own)]:
        page = browser.get(path).text
        assert "&lt;i&gt;x" in page, path
        assert "<i>x" not in page, path


def test_a_rounds_page_lets_anyone_redo_the_sum_and_compare_runs(
    evening, client, alice, bob, carol
):
    evening.play({alice: HIGH, bob: HIGH, carol: LOW})
    changes.ban(carol)
    address = f"{evening.url}/rounds/{evening.round_id}/"
    page = client.get(address).text
    assert (page.count("2½"), carol.name in page, "removed since" in page) == (2, False, True)
    first, second = (player.runs.get().duel_id for player in (alice, bob))
    assert client.get(address, {"run": [first, second]}).url == f"/duels/{first}/?against={second}"
    assert "Tick two runs" in client.get(address, {"run": first, "compare": ""}).text
    client.force_login(bob)
    assert client.get(f"{address}mine/").url == f"/duels/{second}/"
    evening.deal()
    assert client.get(f"{evening.url}/rounds/{evening.round_id}/").status_code == 404


def test_only_an_organiser_has_the_buttons(evening, signed_in, client, olga, alice):
    for browser in (client, signed_in(alice)):
        assert "Start the tournament" not in browser.get(f"{evening.url}/").text
        browser.post(f"{evening.url}/cancel/")
        browser.post(f"{evening.url}/players/", {"remove": "bob"})
    assert (evening.row.state, len(evening.standings())) == ("upcoming", 3)
    signed_in(olga).post(f"{evening.url}/players/", {"remove": "bob"})
    signed_in(olga).post(f"{evening.url}/cancel/")
    assert (evening.row.state, len(evening.standings())) == ("cancelled", 2)


def test_a_moderator_renames_and_cancels(evening, signed_in, olga, alice):
    moderator = signed_in(registered("mod", is_staff=True))
    organising.start(evening.id, olga)
    admin = "/admin/tournaments/tournament/"
    assert "Friday" in moderator.get(admin, {"q": "Fri"}).text
    moderator.post(f"{admin}{evening.id}/change/", {"name": "Quiet"})
    assert (evening.row.name, alice.notices.get().subject) == ("Quiet", "Quiet")
    moderator.post(admin, {"action": "cancel", "_selected_action": evening.id})
    assert evening.row.state == "cancelled"


def test_a_tournament_can_be_reported(evening, api, alice):
    api(alice).post("/reports", tournament=evening.id, reason="other", details="Its name")
    assert alice.reports.count() == 1
    assert api(alice).post("/reports", tournament="none", reason="other")["code"] == "not_found"
