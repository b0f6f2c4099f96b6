"""A challenge: one press, a link, its page, the next one, and what is cleared away."""

import html
import re

import pytest
from django.test import Client

from games import duels
from games.models import Block, Duel, Job, Notice, Player, Round
from lobby.tournaments import challenges, clearing, creating, entering, organising, playing
from lobby.tournaments.models import Entrant, Tournament
from tests.lobby.tournaments.evening import HIGH, LOW, MIDDLE, unread
from tests.lobby.tournaments.week import Week, tick
from tests.support.bots import PASSWORD
from tests.system.secrecy.viewers import cards_in


def preview(client, week):
    tags = re.findall(r'property="og:(\w+)" content="(.*?)">', client.get(week.page).text)
    return {name: html.unescape(text) for name, text in tags}


def test_a_guest_makes_one_and_it_is_in_no_list(api, client, signed_in, alice, later):
    assert client.post("/challenges/new/").url == f"/duels/{Duel.objects.get().id}/"
    guest = Tournament.objects.get().creator
    made = api(guest).post("/challenges", rounds=7, name="Family")
    facts = "state", "pace", "challenge", "entered", "organiser", "open_minutes"
    assert [made[key] for key in facts] == ["playing", "own_time", True, True, guest.name, 10_080]
    week = Week(Tournament.objects.get(pk=made["id"]))
    week.play(alice, HIGH)
    assert "6 deals left" in signed_in(alice).get("/").text
    for __ in range(2):
        assert api().get("/tournaments")["items"] == []
        for path in "/", "/tournaments/", "/players/alice/":
            assert "Family" not in Client().get(path).text
        later(days=8)
    assert api().get("/leaderboards")["all_time"] == []
    assert "Family" not in signed_in(alice).get("/").text


@pytest.mark.parametrize(
    "body", [{"rounds": 0}, {"rounds": 8}, {"name": " "}, {"name": "x" * 61}, {"name": "a\u202eb"}]
)
def test_bad_terms_make_nothing(api, alice, body):
    assert api(alice).post("/challenges", **body)["code"] == "invalid"
    assert not Round.objects.exists()


def test_it_has_the_limits_of_a_tournament(api, alice, monkeypatch):
    monkeypatch.setattr(creating, "MOST_UNFINISHED", 2)
    answers = [api(alice).post("/challenges").get("code") for __ in range(3)]
    assert answers == [None, None, "limit_reached"]


def test_a_preview_says_who_how_many_and_when_and_makes_nothing(client, alice, bob):
    week = Week.challenge(alice, name='<b>"Us" & co')
    week.play(alice, HIGH), week.begin(bob, LOW)
    rows = [model.objects.count() for model in (Player, Duel, Entrant)]
    told = preview(client, week)
    assert told["title"] == 'alice challenges you · <b>"Us" & co'
    assert re.search(r"1 has played. It closes on \d+ \w+, \d\d:\d\d", told["description"])
    page = client.get(week.page).text
    assert (cards_in(page), '<b>"Us' in page) == ({}, False)
    for path in "/challenges/new/", f"{week.page}again/", f"{week.page}?play":
        client.get(path)
    assert [model.objects.count() for model in (Player, Duel, Entrant)] == rows


def test_a_friend_gives_a_first_name_and_gets_the_cards(client, alice):
    week = Week.challenge(alice)
    refused = client.post(week.page, {"name": "Alice", "play": ""})
    assert ("A registered player has that name" in refused.text, Player.objects.count()) == (
        True,
        1,
    )
    table = client.post(week.page, {"name": "Zoé", "play": ""}).url
    assert table == client.post(week.page, {"play": ""}).url == f"/duels/{Duel.objects.get().id}/"
    assert [name for __, name, __ in week.standings()] == ["alice", "Zoé"]


def test_the_page_shows_the_runs_of_the_deals_that_i_have_ended(signed_in, alice, bob, carol):
    week, me = Week.challenge(alice, 2), signed_in(bob)
    first, second = week.play(alice, HIGH), week.play(alice, MIDDLE)
    live = week.begin(carol, LOW)
    assert me.get(week.page).context["progress"].grids == []
    mine = week.play(bob, MIDDLE)
    page = me.get(f"{week.page}?deal=2")
    assert [grid.duel for grid in page.context["progress"].grids] == [mine, live, first]
    assert f"/duels/{mine}/?against={first}" in page.text
    assert "Play deal 2 of 2" in page.text
    [shared] = re.findall(r'data-copy="(I scored.*?)"', page.text)
    assert (f"I scored {MIDDLE} " in shared, shared.endswith(week.page)) == (True, True)
    beside = me.get(f"/duels/{mine}/?against={first}").context["replayed"]
    assert [run["score"] for run in beside] == [MIDDLE, HIGH]
    for other in second, live:
        assert me.get(f"/duels/{mine}/?against={other}").status_code == 302
    assert signed_in(carol).get(f"/duels/{live}/?against={first}").status_code == 302


def test_an_open_page_hears_only_of_what_is_new(signed_in, alice, bob):
    week, me = Week.challenge(alice), signed_in(alice)
    address = html.unescape(re.search(r'hx-get="(.*?)"', me.get(week.page).text)[1])

    def ask():
        return me.get(address, headers={"HX-Request": "true"})

    assert ask().status_code == 204
    week.begin(bob, LOW)
    assert "Playing now" in ask().text
    week.play(alice, LOW)
    assert ask()["HX-Refresh"] == "true"


def test_its_maker_chooses_the_deals_until_another_takes_one(signed_in, alice, bob):
    week = Week.challenge(alice)

    def choose(player, **fields):
        signed_in(player).post(f"{week.page}amend/", fields)
        return list(week.row.scored_rounds.values_list("number", "round__closes_at"))

    assert choose(alice, deals=7) == [(n, week.row.closes_at) for n in range(1, 8)]
    week.play(alice, LOW), playing.play(week.id, alice)
    assert [len(choose(alice, deals=n)) for n in (1, 8, "x", 3)] == [7, 7, 7, 3]
    assert len(choose(bob, deals=2, title="Mine")) == 3
    playing.play(week.id, bob)
    assert len(choose(alice, deals=4)) == week.row.round_count == 3
    choose(alice, title=" Cousins ")
    assert week.row.name == "Cousins"


def test_again_starts_one_for_the_same_people(api, client, alice, bob, carol, dave, olga):
    week = Week.challenge(alice, 2)
    client.post(week.page, {"name": "Zoé"})
    zoe = Player.objects.get(kind="guest")
    for player in alice, bob, carol, dave, zoe:
        week.play(player, LOW)
    entering.enter(week.id, olga)
    organising.remove(week.id, alice, carol)
    Block.objects.create(blocker=dave, blocked=bob)
    organising.shorten(week.id, alice), tick()
    Notice.objects.update(read=True)
    assert api(carol).post(f"{week.url}/again")["code"] == "forbidden"
    made = api(bob).post(f"{week.url}/again")
    assert api(alice).post(f"{week.url}/again")["id"] == made["id"]
    following = Week(challenges.following(week.row))
    assert [name for __, name, __ in following.standings()] == ["bob", "alice", "Zoé"]
    assert (made["organiser"], len(made["rounds"])) == ("bob", 2)
    assert [unread(one) for one in (alice, zoe, bob, dave)] == [["challenged"]] * 2 + [[]] * 2


def test_one_in_which_no_card_was_placed_is_cleared_away(api, alice, bob, later):
    empty, played = Week.challenge(alice, 2), Week.challenge(alice)
    duels.start(playing.play(empty.id, alice).id, alice)
    playing.play(empty.id, bob)
    played.play(bob, LOW)
    later(days=6, hours=1)
    later(days=1)
    for job in Job.objects.filter(task=clearing.clear_away.name):
        clearing.clear_away.do(job), clearing.clear_away.do(job)
    assert api().get(empty.url)["code"] == "not_found"
    assert [model.objects.count() for model in (Tournament, Round, Duel)] == [1, 1, 1]
    assert set(Notice.objects.values_list("link", flat=True)) == {played.page}


def test_its_names_are_reported_downloaded_and_erased(api, signed_in, client, alice):
    client.post("/challenges/new/")
    week = Week(Tournament.objects.get())
    guest = week.row.creator
    client.post(week.page, {"rename": "", "name": "Zoé"})
    client.post(f"{week.page}amend/", {"title": "Zoé’s birthday"})
    week.play(alice, LOW)
    assert "Zoé’s birthday" in signed_in(alice).get(f"/report/?tournament={week.id}").text
    [entered] = api(guest).get("/me/data")["tournaments"]["entered"]
    assert (entered["name"], entered["guest_name"]) == ("Zoé’s birthday", "Zoé")
    api(guest).post("/me/delete")
    assert "Zoé" not in signed_in(alice).get(week.page).text


def test_signing_in_keeps_the_run_that_started_first_and_recounts(api, client, alice, bob):
    week = Week.challenge(bob, 2)
    client.post(week.page, {"name": "Zoé"})
    zoe = Player.objects.get(kind="guest")
    week.play(zoe, LOW), week.play(zoe, HIGH), week.play(alice, HIGH), week.play(bob, MIDDLE)
    assert "data-sign-up-offer" in client.get(week.page).text
    assert week.standings() == [(1, "alice", 3), (2, "Zoé", 2), (3, "bob", 2)]
    alice.set_password(PASSWORD), alice.save()
    api(zoe).post("/tokens", name="alice", password=PASSWORD)
    assert week.standings() == [(1, "alice", 2), (2, "bob", 2)]
