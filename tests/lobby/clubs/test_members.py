import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client

from games import players
from games.core import rates
from games.models import Player
from lobby.accounts import changes
from lobby.clubs import founding, members, upkeep
from lobby.clubs.models import Club
from lobby.common.personal_data import exporters
from lobby.tournaments.models import Tournament
from tests.lobby.clubs.conftest import FRIDAYS
from tests.lobby.tournaments.evening import HIGH, LOW, Evening
from tests.support.duels import registered

URL = "/clubs/les-carres"


def organisers(club):
    return [one.player.name for one in club.organisers]


def test_joining_takes_the_current_code_which_only_organisers_see(api, club, olga, alice, carol):
    seen = [api(who).get(URL)["code"] for who in (olga, alice, None)]
    assert seen == [club.code, None, None]
    assert api(alice).post(f"{URL}/code")["code"] == "forbidden"
    code = api(olga).post(f"{URL}/code")["code"]
    for body in {}, {"code": club.code}, {"code": "é"}:
        assert api(carol).post(f"{URL}/join", **body)["code"] == "forbidden"
    for _ in range(2):
        joined = api(carol).post(f"{URL}/join", code=f" {code[:4]}-{code[4:]}".lower())
        assert (joined["members"], joined["my_role"], joined["code"]) == (4, "member", None)


def test_founding(api, olga, alice):
    names = "Échecs", "echecs", "New", "囲碁"
    slugs = [api(olga).post("/clubs", name=name, open=True)["slug"] for name in names]
    assert slugs == ["echecs", "echecs-2", "new-2", "club"]
    assert api(alice).post("/clubs/club/join")["my_role"] == "member"
    assert api(players.new_guest()).post("/clubs", name="Ours")["code"] == "registered_only"
    for bad in {"name": " "}, {"name": "x" * 61}, {"name": "a\u202eb"}, {"description": "x" * 1001}:
        assert api(olga).post("/clubs", **{"name": "Ours"} | bad)["code"] == "invalid"


def test_a_removed_member_stays_out_of_the_club_and_its_tournaments(api, club, olga, bob, carol):
    cup = "/tournaments/" + api(olga).post("/tournaments", name="Cup", club=club.slug)["id"]
    assert [who.notices.count() for who in (olga, bob, carol)] == [0, 1, 0]
    assert api(carol).post(f"{cup}/enter")["code"] == "forbidden"
    assert api(bob).post(f"{cup}/enter")["players"] == 1
    assert api(bob).post(f"{URL}/members", player="olga", action="remove")["code"] == "forbidden"
    api(olga).post(f"{URL}/members", player="bob", action="remove")
    assert api().get(cup)["players"] == 0
    api(bob).post(f"{URL}/leave")
    assert api(bob).post(f"{URL}/join", code=club.code)["code"] == "forbidden"
    assert api(bob).post(f"{cup}/enter")["code"] == "forbidden"
    api(olga).post(f"{URL}/members", player="bob", action="readmit")
    assert api(bob).post(f"{URL}/join", code=club.code)["my_role"] == "member"


def test_handing_over(api, club, olga, bob):
    cup = "/tournaments/" + api(olga).post("/tournaments", name="Cup", club=club.slug)["id"]
    for action in "demote", "hand-over", "remove":
        assert api(olga).post(f"{URL}/members", player="olga", action=action)["code"] == "invalid"
    after = api(olga).post(f"{URL}/members", player="bob", action="hand-over")
    assert (after["organisers"], after["my_role"], after["code"]) == (["bob"], "member", None)
    assert bob.notices.filter(kind="club_organiser").count() == 1
    assert api(olga).post(f"{cup}/cancel")["code"] == "forbidden"
    assert api(bob).post(f"{cup}/cancel")["state"] == "cancelled"


@pytest.mark.parametrize(
    "go", [lambda olga: members.leave("les-carres", olga), changes.ban, changes.delete]
)
def test_a_founder_who_goes_locks_nothing(api, club, olga, alice, go):
    go(olga)
    assert organisers(club) == ["alice"]
    [told] = api(alice).get("/inbox")["items"]
    assert (told["text"], told["link"]) == ("You now organise the club “Les Carrés”.", f"{URL}/")
    founding.close(club.slug, alice)
    assert not alice.notices.exists()


def test_a_club_left_to_a_guest_is_theirs_once_they_sign_up(olga):
    club, guest = founding.found(olga, "Ours", open=True), players.new_guest()
    members.join(club.slug, guest, "", "")
    members.leave(club.slug, olga)
    assert organisers(club) == []
    Player.objects.filter(pk=guest.pk).update(kind="registered")
    upkeep.reconcile()
    assert organisers(club) == [guest.name]


def test_the_last_members_words_are_downloaded_and_then_deleted_with_them(api, olga):
    club = founding.found(olga, "Olga's", description="At my place")
    api(olga).post("/tournaments", name="Olga's cup", club=club.slug)
    assert "At my place" in json.dumps(exporters["clubs"](olga), cls=DjangoJSONEncoder)
    changes.delete(olga)
    assert not Club.objects.exists()
    cup = Tournament.objects.get()
    assert (cup.name, cup.club, cup.state) == (f"#{cup.id}", None, "cancelled")


def test_a_visitor_becomes_a_guest_only_with_the_right_code(club):
    before, visitor = Player.objects.count(), Client()
    assert "not this club’s code" in visitor.post(f"{URL}/", {"code": "WRONG"}).text
    assert "No club has that code" in visitor.post("/clubs/", {"code": "WRONG"}).text
    assert Player.objects.count() == before
    assert "You are a member" in visitor.post("/clubs/", {"code": club.code}, follow=True).text


def test_a_member_gets_none_of_the_organisers_pages(signed_in, fridays, club, alice):
    client = signed_in(alice)
    form = FRIDAYS | {"delete": "", "verb": "promote", "player": "alice"}
    plan = f"weekly/{fridays.pk}/"
    for path in "settings/", "code/", "qr.svg", "members/", "weekly/new/", plan, "seasons/new/":
        page = client.post(f"{URL}/{path}", form, follow=True).text
        assert "Only the club’s organisers" in page
        assert club.code not in page
    assert (organisers(club), club.plans.count()) == (["olga"], 1)


def test_a_club_is_reported_and_moderated(api, signed_in, fridays, club, bob):
    assert "code" not in api(bob).post("/reports", club=club.slug, reason="other", details="Rude")
    moderator = signed_in(registered("mod", is_staff=True))
    assert "Friday night" in moderator.get(f"/admin/clubs/club/{club.pk}/change/").text

    def act(action):
        moderator.post("/admin/clubs/club/", {"action": action, "_selected_action": club.pk})

    act("appoint")
    assert len(organisers(club)) == 2
    act("erase_words")
    club.refresh_from_db()
    page = Client().get(club.get_absolute_url()).text
    assert not any(word in page for word in ("Carrés", "carres", "Friday night"))
    assert club.tournaments.count() == 1
    act("close")
    assert not Club.objects.exists()


def test_a_guest_gives_one_name_for_the_whole_club_and_can_correct_it(api, club, olga):
    browser, page = Client(), club.get_absolute_url()
    browser.post(page, {"code": club.code, "name": "Zoé"})
    guest = Player.objects.get(kind="guest")
    played = Evening(olga, olga, guest, rounds=1, club=club.slug)
    played.play({olga: LOW, guest: HIGH})
    coming = Evening(olga, guest, club=club.slug)
    assert "Another guest" in Client().post("/clubs/", {"code": club.code, "name": "zoe"}).text
    for where, name in (page, "O’Neil"), (f"{coming.url}/", "Zoé B."):
        browser.post(where, {"name": name, "rename": ""})
        for path in page, f"{page}members/", f"{page}ladder/", f"{played.url}/", f"{coming.url}/":
            assert f">{name}<" in Client().get(path).text, path
    assert api().get(f"{page}ladder")["items"][0]["guest_name"] == "Zoé B."
    members.leave(club.slug, guest)
    members.join(club.slug, guest, club.code, "")
    assert api().get(f"{page}members")["items"][0]["guest_name"] == "Zoé B."


def test_a_closed_clubs_address_goes_to_no_other(club, olga):
    for expected in "les-carres-2", "les-carres-3":
        founding.close(club.slug, olga)
        club = founding.found(olga, "Les Carrés")
        assert club.slug == expected
    assert Client().get("/clubs/les-carres/calendar.ics").status_code == 404


def test_only_a_wrong_code_counts_as_a_guess(club, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(rates.RATES, "club_codes", rates.Rate(2, 600))

    def tried(code, page="/clubs/"):
        return Client(REMOTE_ADDR="192.0.2.7").post(page, {"code": code}).status_code

    assert {tried(club.code, page) for page in ["/clubs/", club.get_absolute_url()] * 3} == {302}
    assert [tried("WRONG") == 429 for _ in range(3)] == [False, False, True]
    assert tried(club.code) == 429
