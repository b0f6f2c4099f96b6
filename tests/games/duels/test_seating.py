import re

import pytest

from games import duels, players
from games.core.refusals import Refusal
from games.duels import snapshot
from games.models import Block, Duel, Kind, Notice
from tests.support.duels import begin, finished, play, registered, seated, table

pytestmark = pytest.mark.storage


def refused(code):
    return pytest.raises(Refusal, match=f"^{code}$")


def inbox(player):
    return list(Notice.objects.filter(player=player).order_by("pk").values_list("kind", flat=True))


def test_a_table_is_rated_by_default_for_a_registered_player_only(alice):
    guest = players.new_guest()
    assert duels.open_table(alice).rated
    assert not duels.open_table(alice, friend=True).rated
    assert not duels.open_table(guest).rated
    assert not duels.accept(table(guest), alice).rated
    with refused("registered_only"):
        duels.open_table(guest, rated=True)
    with refused("registered_only"):
        duels.accept(table(alice), guest)


def test_strength_is_the_displayed_rating_and_the_maximum_is_within(alice):
    duel = table(alice, max_rating=1600)
    with refused("too_strong"):
        duels.accept(duel, registered("above", rating=1600.6))
    assert duels.accept(duel, registered("within", rating=1600.4)).state == "playing"
    with refused("too_strong"):
        duels.accept(table(alice, max_rating=1499, rated=False), players.new_guest())


def test_one_seat_for_one_other_player(alice, bob, carol):
    duel = table(alice)
    with refused("own_table"):
        duels.accept(duel, alice)
    assert duels.accept(duel, bob) == duels.accept(duel, bob)
    with refused("seat_taken"):
        duels.accept(duel, carol)


def test_an_invitation_reserves_nothing(alice, bob, carol):
    duel = table(alice, invite=" BOB")
    assert snapshot.load(duel).invited == "bob"
    assert duels.accept(duel, carol).invited is None
    assert (inbox(alice), inbox(bob)) == (["accepted"], ["seat_taken"])


def test_declining_leaves_the_table_open(alice, bob, carol):
    duel = table(alice, invite="bob")
    with refused("not_invited"):
        duels.decline(duel, carol)
    declined = duels.decline(duel, bob)
    assert (declined.state, declined.invited, inbox(alice)) == ("open", None, ["declined"])
    with refused("not_seated"):
        duels.invite(duel, bob, "carol")
    assert duels.invite(duel, alice, "carol").invited == "carol"


def test_inviting_one_who_could_not_sit_is_refused_and_opens_nothing(alice, bob, carol):
    Block.objects.create(blocker=carol, blocked=alice)
    for code, terms in [
        ("too_strong", {"invite": "bob", "max_rating": 1400}),
        ("registered_only", {"invite": players.new_guest().name}),
        ("own_table", {"invite": "alice"}),
        ("not_found", {"invite": "nobody"}),
        ("invalid", {"invite": players.house(1).name}),
        ("blocked", {"invite": "carol"}),
    ]:
        with refused(code):
            duels.open_table(alice, **terms)
    assert not Duel.objects.exists()


def test_a_bot_sits_at_a_persons_table_only_when_invited(alice):
    bot, other_bot = (registered(name, kind=Kind.BOT) for name in ("robot", "droid"))
    with refused("not_invited"):
        duels.accept(table(alice), bot)
    assert duels.accept(table(alice, invite="robot"), bot).state == "playing"
    assert duels.accept(table(other_bot), bot).state == "playing"


def test_cancelling_is_only_for_a_table_nobody_has_touched(alice, bob):
    begun, taken, untouched = table(alice), seated(alice, bob), table(alice)
    begin(begun, alice, ())
    for duel in (begun, taken):
        with refused("cannot_cancel"):
            duels.cancel(duel, alice)
    with refused("not_seated"):
        duels.cancel(untouched, bob)
    assert duels.cancel(untouched, alice).outcome == "cancelled"
    for change, player in ((duels.accept, bob), (duels.start, alice)):
        with refused("duel_over"):
            change(untouched, player)


def test_at_most_five_seats_wait_to_be_started(alice, bob):
    mine = [table(alice) for _ in range(4)] + [seated(bob, alice)]
    theirs = table(bob)
    for too_many in (
        lambda: table(alice),
        lambda: duels.accept(theirs, alice),
        lambda: duels.open_house_duel(alice, 1),
        lambda: duels.invite(theirs, bob, "alice"),
    ):
        with refused("limit_reached"):
            too_many()
    duels.start(mine[0], alice)
    assert duels.accept(theirs, alice).state == "playing"


def test_at_most_fifty_open_tables(alice):
    for _ in range(50):
        duels.start(table(alice), alice)
    with refused("limit_reached"):
        table(alice)


def test_a_rematch_is_one_new_table_that_the_second_press_accepts(alice, bob, carol):
    old = finished(alice, bob, max_rating=1550)
    offered = duels.rematch(old.id, alice)
    assert (offered.invited, offered.rated, offered.max_rating) == ("bob", True, None)
    assert offered.seed != old.seed
    assert duels.rematch(old.id, alice).id == snapshot.load(old.id).rematch == offered.id
    accepted = duels.rematch(old.id, bob)
    assert (accepted.id, accepted.state) == (offered.id, "playing")
    with refused("not_seated"):
        duels.rematch(old.id, carol)
    with refused("not_over"):
        duels.rematch(offered.id, alice)


def test_a_rematch_whose_seat_has_gone_is_offered_anew(alice, bob, carol):
    old = finished(alice, bob)
    gone = duels.accept(duels.rematch(old.id, alice).id, carol)
    anew = duels.rematch(old.id, bob)
    assert anew.id != gone.id
    assert duels.rematch(old.id, alice).id == anew.id


def test_the_notices_of_a_duel_played_in_turn(alice, bob):
    duel = seated(alice, bob)
    play(duel, alice)
    assert (inbox(alice), inbox(bob)) == (["accepted"], ["your_turn"])
    play(duel, bob)
    assert inbox(alice) == inbox(bob) == ["result"]


def test_only_fixed_phrases_are_said_and_only_to_an_opponent(alice, bob):
    duel = table(alice)
    with refused("no_opponent"):
        duels.say(duel, alice, "hello")
    duels.accept(duel, bob)
    with refused("invalid"):
        duels.say(duel, alice, "the next card is Ah")
    assert duels.say(duel, bob, "good_luck").seats[1].phrase == "good_luck"


def test_a_rematch_is_never_a_duel_with_a_stranger_or_a_cancelled_one(alice, bob, carol, client):
    old = finished(alice, bob).id
    taken = duels.accept(duels.rematch(old, alice).id, carol).id
    again = duels.rematch(old, alice)
    assert (again.id != taken, again.invited) == (True, "bob")
    client.force_login(bob)
    assert 'data-rematch="open"' in client.get(f"/duels/{old}/").text
    duels.cancel(again.id, alice)
    assert "data-rematch" not in client.get(f"/duels/{old}/").text


def test_only_the_old_opponent_is_told_of_a_rematch(alice, bob, carol, client):
    offered = duels.rematch(finished(alice, bob).id, alice).id
    duels.invite(offered, alice, "carol")
    for player, notice in (bob, "offered you a rematch"), (carol, "invites you to a duel"):
        client.force_login(player)
        assert f"alice {notice}." in client.get("/inbox/").text


def test_the_result_says_how_far_its_rematch_has_come(alice, bob, client):
    def badge():
        return re.findall(r'data-rematch="\w+">\s*(.+?)\s*<', client.get(f"/duels/{old}/").text)

    old = finished(alice, bob).id
    new = duels.rematch(old, alice).id
    assert badge() == []
    client.force_login(bob)
    assert badge() == ["offered"]
    duels.rematch(old, bob)
    assert badge() == ["under way"]
    play(new, alice), play(new, bob)
    assert badge() == ["played"]
