import csv
import io

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games import players
from lobby.accounts import changes
from lobby.tournaments import entering, listing, organising, scoring, spreadsheet, standings
from lobby.tournaments.templatetags.tournaments import whole
from tests.lobby.tournaments.evening import HIGH, LOW, MIDDLE, NONE, Evening
from tests.support.duels import registered


@pytest.mark.storage
def test_the_example_of_the_rules(api, olga, alice, bob, carol, dave):
    evening = Evening(olga, alice, bob, carol, dave)
    evening.play({alice: HIGH, bob: LOW, carol: LOW})
    rows = api().every(f"{evening.url}/standings")
    assert [(r["rank"], r["player"], r["points"], r["total"], r["scores"]) for r in rows] == [
        (1, alice.name, 3, HIGH, [HIGH]),
        (2, bob.name, 1.5, LOW, [LOW]),
        (2, carol.name, 1.5, LOW, [LOW]),
        (4, dave.name, 0, 0, [None]),
    ]


@given(st.lists(st.integers(0, 6), min_size=1, max_size=30))
def test_a_round_is_a_duel_against_each_other_player(scores):
    for n, mine in enumerate(scores):
        duels = [(mine > other) + (mine == other) / 2 for other in scores[:n] + scores[n + 1 :]]
        assert scoring.points_for(mine, sorted(scores)) == 1 + sum(duels)


def test_the_total_separates_equal_points_and_a_round_shows_who_rose(evening, alice, bob, carol):
    evening.play({alice: MIDDLE, bob: LOW, carol: NONE})
    evening.play({alice: NONE, bob: LOW, carol: HIGH})
    rows = standings.of(evening.row)
    assert {row.points for row in rows} == {4}
    assert (rows[0].player, rows[0].rank, rows[0].rise, rows[0].last) == (carol.name, 1, 2, 3)
    assert [row.total for row in rows] == sorted([HIGH, MIDDLE, 2 * LOW], reverse=True)


def test_a_round_counts_only_once_it_is_revealed(evening, api, alice):
    evening.deal()
    evening.finish(alice, HIGH)
    rows = api().every(f"{evening.url}/standings")
    assert [(row["points"], row["total"], row["scores"]) for row in rows] == [(0, 0, [])] * 3


def test_a_banned_player_leaves_and_the_points_won_against_them_stay(evening, alice, bob, carol):
    evening.play({alice: HIGH, bob: MIDDLE, carol: LOW})
    changes.ban(bob)
    assert evening.standings() == [(1, alice.name, 3), (2, carol.name, 1)]
    evening.play({alice: HIGH, carol: LOW})
    assert evening.standings() == [(1, alice.name, 5), (2, carol.name, 2)]


def test_a_player_banned_during_a_round_counts_for_nobody_in_it(evening, alice, bob, carol):
    evening.deal()
    evening.place(bob, 1)
    changes.ban(bob)
    evening.finish(alice, HIGH)
    evening.finish(carol, LOW)
    evening.close()
    assert evening.standings() == [(1, alice.name, 2), (2, carol.name, 1)]


def test_a_bot_is_listed_without_a_rank_and_counts_for_nobody(olga, alice, bob):
    strong, weak = registered("strong", kind="bot"), registered("weak", kind="bot")
    evening = Evening(olga, alice, bob, strong, weak)
    evening.play({strong: HIGH, alice: MIDDLE, bob: LOW, weak: NONE})
    assert evening.standings() == [
        (None, "strong", 3),
        (1, alice.name, 2),
        (2, bob.name, 1),
        (None, "weak", 1),
    ]


def test_a_deleted_account_keeps_its_place_and_loses_its_words(evening, olga, alice):
    guest = players.new_guest()
    entering.enter(evening.id, guest, "Marie")
    evening.play({guest: HIGH, alice: LOW})
    changes.delete(guest)
    changes.delete(olga)
    assert evening.standings()[0] == (1, guest.name, 2)
    assert guest.name.startswith("deleted-")
    assert evening.row.name == f"#{evening.id}"
    assert not alice.notices.filter(subject="Friday").exists()


def test_a_profile_has_the_place_which_closes_up_after_a_ban(evening, olga, alice, bob, client):
    evening.play({alice: HIGH, bob: LOW})
    assert not listing.places_of(bob)
    organising.shorten(evening.id, olga)
    assert "No. 2 of 3" in client.get(bob.get_absolute_url()).text
    changes.ban(alice)
    assert "No. 1 of 2" in client.get(bob.get_absolute_url()).text


@pytest.mark.parametrize(
    ("language", "delimiter", "half"), [("en", ",", "1.5"), ("fr", ";", "1,5")]
)
def test_the_csv_suits_the_readers_spreadsheet(olga, alice, client, language, delimiter, half):
    guest = players.new_guest()
    evening = Evening(olga, registered("-1"), alice, name="Soirée")
    entering.enter(evening.id, guest, "Zoé")
    evening.play({alice: LOW, guest: LOW})
    address = f"/api/v1{evening.url}/standings.csv"
    answer = client.get(address, headers={"Accept-Language": language})
    assert answer.content == client.get(address, {"language": language}).content
    assert answer.content.startswith(b"\xef\xbb\xbf")
    assert "soiree.csv" in answer["Content-Disposition"]
    rows = list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=delimiter))
    assert rows[1:] == [
        ["1", alice.name, half, str(LOW), str(LOW), half],
        ["1", {"en": "Zoé (guest)", "fr": "Zoé (invité)"}[language], *rows[1][2:]],
        ["3", "'-1", "0", "0", "", "0"],
    ]


@pytest.mark.parametrize("text", ["=A1", "+33", "-x", "@a", "007", "1e5", "mars-12", "VRAI", "\t="])
def test_a_name_stays_text_in_a_spreadsheet(text):
    assert spreadsheet.response("a.csv", [[text, "Marc12"]]).text[1:] == f"'{text},Marc12\r\n"


@pytest.mark.parametrize("how", ["removed", "banned"])
def test_every_point_follows_from_the_rows_once_a_player_is_out(
    evening, client, olga, alice, bob, carol, how
):
    evening.play({alice: HIGH, bob: LOW, carol: MIDDLE})
    changes.ban(bob) if how == "banned" else organising.remove(evening.id, olga, bob)
    evening.play({alice: LOW, carol: MIDDLE})
    text = client.get(f"/api/v1{evening.url}/standings.csv").content.decode("utf-8-sig")
    heading, *rows = csv.reader(io.StringIO(text))
    assert (heading[-1], bob.name in text) == ("points 2", False)
    for column, players_in_round in (4, 3), (6, 2):
        runs = [(int(row[column]), float(row[column + 1])) for row in rows if row[column]]
        field = sorted(score for score, __ in runs)
        assert len(runs) == players_in_round
        assert all(points == scoring.points_for(score, field) for score, points in runs)
    page = client.get(f"{evening.url}/standings/").text
    assert f"{LOW} <b" in page.partition("A player who was removed since")[2]
    assert bob.name not in page


def test_a_run_that_counted_for_nobody_says_so_after_a_readmission(
    evening, client, olga, alice, bob
):
    evening.deal()
    evening.finish(alice, HIGH), evening.finish(bob, LOW)
    organising.remove(evening.id, olga, bob)
    evening.close()
    assert "removed since" not in client.get(f"{evening.url}/standings/").text
    organising.readmit(evening.id, olga, bob)
    for page in "standings/", f"rounds/{evening.round_id}/":
        assert client.get(f"{evening.url}/{page}").text.count("nobody earned points against") == 1
    text = client.get(f"/api/v1{evening.url}/standings.csv").content.decode("utf-8-sig")
    notes = {row["player"]: row["note"] for row in csv.DictReader(io.StringIO(text)) if row["note"]}
    assert notes == {bob.name: "nobody earned points against them in round 1"}


def test_half_points_take_each_languages_plural():
    assert [whole(points) for points in (1, 1.5, 2.5)] == [1, 2, 3]
    with translation.override("fr"):
        assert [whole(points) for points in (1, 1.5, 2.5)] == [1, 1, 2]
