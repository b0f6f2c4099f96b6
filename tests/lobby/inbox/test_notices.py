"""What the inbox says, and what reading it marks."""

from datetime import timedelta

import pytest
from django.utils import translation

from games import duels
from games.core.storage import writing
from games.models import Notice, NoticeKind, Player
from games.players.notices import notify_all
from lobby.inbox import wording
from tests.support.duels import begin, finished, let_pass, play, seated, table


def announce(player, kind=NoticeKind.TOURNAMENT_NEW, subject="Cup"):
    with writing():
        notify_all([player.pk], kind, subject=subject, link="/tournaments/abcdefgh/")


def newest(api, player):
    return api(player).get("/inbox")["items"][0]


def test_the_page_marks_only_the_notices_that_it_shows(api, signed_in, alice, bob):
    for _ in range(32):
        announce(alice)
    finished(alice, bob)
    announce(bob)
    page = signed_in(alice).get("/inbox/")
    assert "You beat bob, 170–0." in page.text
    assert [n["read"] for n in api(alice).every("/inbox")] == [True] * 30 + [False] * 3
    signed_in(alice).get(f"/inbox/?after={page.context['notices'].next}")
    assert {n["read"] for n in api(alice).every("/inbox")} == {True}
    assert not newest(api, bob)["read"]


def test_the_api_marks_up_to_a_given_notice_or_all(api, alice, bob):
    def read(player):
        return [notice["read"] for notice in api(player).every("/inbox")]

    for player in bob, *[alice] * 4:
        announce(player)
    ids = [notice["id"] for notice in api(alice).every("/inbox")]
    api(alice).post("/inbox/read", up_to=ids[1], down_to=ids[2])
    assert read(alice) == [False, True, True, False]
    api(alice).post("/inbox/read", up_to=ids[1])
    assert read(alice) == [False, True, True, True]
    for bad in "7", -1, 2**63:
        assert api(alice).post("/inbox/read", up_to=bad)["code"] == "invalid"
    api(alice).client.generic("POST", "/api/v1/inbox/read")
    assert (read(alice), read(bob)) == ([True] * 4, [False])


@pytest.mark.parametrize(
    ("kind", "english", "french"),
    [
        ("tournament_new", "New tournament: “<b>%s”.", "Nouveau tournoi"),
        ("tournament_soon", "The tournament “<b>%s” starts soon.", "commence bientôt"),
    ],
)
def test_a_notice_with_no_duel(api, signed_in, alice, kind, english, french):
    announce(alice, kind, "<b>%s")
    notice = newest(api, alice)
    assert (notice["duel"], notice["subject"], notice["text"]) == (None, "<b>%s", english)
    assert "data-unread>1<" in signed_in(alice).get("/rules/").text
    page = signed_in(alice).get("/inbox/").text
    assert "“&lt;b&gt;%s”" in page
    assert 'href="/tournaments/abcdefgh/"' in page
    with translation.override("fr"):
        text, link = wording.worded(alice.notices.get())
    assert french in text
    assert link == notice["link"] == "/tournaments/abcdefgh/"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_kind_has_a_sentence_of_its_own(alice, bob, language):
    facts = {"player": alice, "about": bob, "duel_id": finished(alice, bob).id, "subject": "Cup"}
    with translation.override(language):
        sentences = {wording.worded(Notice(kind=kind, **facts)).text for kind in NoticeKind}
        with pytest.raises(ValueError, match="not a valid NoticeKind"):
            wording.worded(Notice(kind="unheard_of", **facts))
    assert len(sentences) == len(NoticeKind)


def test_a_void_duel_says_why(api, alice, bob):
    let_pass(timedelta(days=2), seated(alice, bob))
    duels.sweep()
    assert newest(api, alice)["text"] == "Neither you nor bob started: no result."
    play(duel_id := seated(alice, bob), bob)
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    duels.withdraw(Player.objects.get(pk=bob.pk))
    let_pass(timedelta(days=2), duel_id)
    duels.sweep()
    assert newest(api, alice)["text"].startswith("bob was banned, so your duel has no result")


def test_a_rematch_is_called_one(api, alice, bob):
    offer = duels.rematch(finished(alice, bob).id, alice)
    assert newest(api, bob)["text"] == "alice offers you a rematch."
    duels.decline(offer.id, bob)
    assert newest(api, bob)["text"] == "alice offered you a rematch."
    assert newest(api, alice)["text"] == "bob has declined the rematch."


def test_a_duel_has_one_notice_which_changes_and_comes_first(api, alice, bob):
    def inbox():
        return [(notice["kind"], notice["read"]) for notice in api(alice).every("/inbox")]

    play(duel_id := table(alice), alice)
    duels.accept(duel_id, bob)
    announce(alice)
    api(alice).post("/inbox/read")
    assert inbox() == [("tournament_new", True), ("accepted", True)]
    begin(duel_id, bob)
    assert inbox() == [("opponent_playing", False), ("tournament_new", True)]
    duels.finish(duel_id, bob)
    assert inbox() == [("result", False), ("tournament_new", True)]


def test_a_result_is_read_by_whoever_ended_the_duel_but_not_by_the_absent(alice, bob):
    def read(duel_id):
        return [player.notices.get(duel=duel_id).read for player in (alice, bob)]

    assert read(finished(alice, bob).id) == [False, True]
    play(left := seated(alice, bob), alice)
    begin(left, bob)
    let_pass(timedelta(minutes=6), left)
    duels.sweep()
    assert read(left) == [False, False]
