"""Nobody loses rating to a banned player, or hears from one that they block."""

from datetime import timedelta

import pytest

from games import duels
from games.duels import snapshot
from games.duels.rematch import on_offer
from games.duels.visibility import duel_as_seen, record_of
from games.models import Player
from games.rules import record
from lobby.accounts import changes
from lobby.moderation import manners
from tests.support.bots import TOP_ROW
from tests.support.duels import finished, let_pass, play, seated


def rating(player):
    return Player.objects.get(pk=player.pk).rating


@pytest.mark.parametrize("lifted", [False, True])
def test_nobody_forfeits_to_a_banned_player(alice, bob, lifted):
    play(duel_id := seated(alice, bob), alice)
    changes.ban(alice)
    if lifted:
        changes.unban(alice)
    let_pass(timedelta(days=2), duel_id)
    duel = duels.settle(duel_id)
    assert (duel.outcome, rating(bob), Player.objects.get(pk=bob.pk).losses) == ("void", 1500, 0)
    assert not bob.notices.filter(kind="forfeit_soon").exists()
    record.verify(record_of(duel))


@pytest.mark.parametrize(
    ("theirs", "mine", "my_rating", "reason"),
    [(TOP_ROW, [], 1500, "ban"), ([], TOP_ROW, 1500, ""), (TOP_ROW, TOP_ROW, 1900, "ban")],
    ids=["a loss", "a win", "a draw that would cost"],
)
def test_a_duel_undecided_at_a_ban_costs_the_other_nothing(
    alice, bob, theirs, mine, my_rating, reason
):
    Player.objects.filter(pk=bob.pk).update(rating=my_rating)
    play(duel_id := seated(alice, bob), alice, theirs)
    changes.ban(alice)
    duel = play(duel_id, bob, mine)
    assert (duel.rated, duel.unrated_reason) == (not reason, reason)
    assert rating(bob) == my_rating if reason else rating(bob) > my_rating


def test_deleting_an_account_takes_no_win_away(alice, bob):
    play(duel_id := seated(alice, bob), alice)
    changes.delete(alice)
    assert play(duel_id, bob, []).rated


def test_a_blocked_players_phrase_reaches_nobody_but_them(alice, bob):
    manners.block(alice, bob)
    duel_id = seated(alice, bob)
    duels.say(duel_id, bob, "hello")
    duel = duels.say(duel_id, alice, "goodbye")
    phrases = {
        viewer: [run["phrase"] for run in duel_as_seen(duel, viewer)["runs"]]
        for viewer in (alice.pk, bob.pk)
    }
    assert phrases == {alice.pk: ["goodbye", None], bob.pk: ["goodbye", "hello"]}


def test_a_declined_rematch_is_no_longer_on_offer_and_can_be_offered_again(alice, bob):
    old = finished(alice, bob).id
    new = duels.rematch(old, alice).id
    duels.decline(new, bob)
    assert on_offer(snapshot.load(old)) is None
    assert duels.rematch(old, alice).invited == "bob"
    assert on_offer(snapshot.load(old)).id == duels.rematch(old, bob).id == new
