import json

from games import duels, rules
from games.models import Job, Notice, NoticeKind
from games.players import notices
from lobby.daily import days
from lobby.inbox.notices import mark_duel_read
from lobby.push import dispatch
from lobby.push.kinds import DAILY, INBOX_ONLY, KINDS, USUAL_CHOICES
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, begin, play, seated, table
from tests.support.rounds import played
from tests.system.secrecy.viewers import leaks


def choose(device, *wanted, **fields):
    device.client.post("/account/notifications/", {"wanted": wanted, **fields})


def test_a_duel_is_told_in_each_players_language_and_gives_nothing_away(
    api, alice, bob, subscribe, wait
):
    hers, his = subscribe(alice), subscribe(bob, language="fr")
    duel = table(alice, invite=bob.name)
    wait()
    duels.accept(duel, bob)
    wait()
    play(duel, alice)
    wait()
    wait(hours=23, minutes=30)
    wait()
    assert (hers.kinds, his.kinds) == (["accepted"], ["invited", "your_turn", "forfeit_soon"])
    texts = {m["kind"]: json.dumps(m) for m in hers.received + his.received}
    assert leaks(texts, {}, allowed=(), seed=SEED) == {}
    assert leaks({"planted": json.dumps(rules.deal(SEED)[:1])}, {}, allowed=(), seed=SEED)
    assert not any("170" in message["title"] + message["body"] for message in his.received)
    assert his.received[1]["title"] == "À vous de jouer"
    play(duel, bob, ())
    wait()
    assert hers.received[-1]["body"] == "You beat bob, 170–0."
    assert {(m["url"], m["token"]["key"]) for m in hers.received + his.received} == {
        (f"/duels/{duel}/", api().get("/push/key")["key"])
    }
    table(alice, invite=bob.name)
    wait()
    *same_duel, other = [(m["tag"], m["headers"]["Topic"]) for m in his.received]
    assert len(set(same_duel)) == 1
    assert not set(other) & set(same_duel[0])


def test_nothing_is_sent_that_was_seen_or_no_longer_holds(alice, bob, carol, subscribe, wait):
    device = subscribe(alice)
    mark_duel_read(alice.pk, table(bob, invite=alice.name))
    wait()
    duels.cancel(table(carol, invite=alice.name), carol)
    wait()
    begin(seated(alice, bob), alice)
    wait()
    seated(alice, carol)
    shown = {"up_to": alice.notices.latest("pk").pk}
    device.client.post("/api/v1/me/push/seen", shown, "application/json")
    wait()
    assert device.kinds == []
    play(seated(alice, carol), carol)
    wait()
    assert device.kinds == ["your_turn"]


def test_every_kind_is_pushed_under_its_own_title_or_is_said_not_to_be():
    assert sorted([*KINDS, *INBOX_ONLY]) == sorted([*NoticeKind, DAILY])
    assert len({kind.title for kind in KINDS.values()}) == len(KINDS)


def test_each_kind_can_be_turned_off(alice, bob, subscribe, wait):
    device = subscribe(alice)
    choose(device, "tournament", "no such kind")
    page = device.client.get("/account/").text
    assert ('value="tournament" checked' in page, 'value="turn" checked' in page) == (True, False)
    table(bob, invite=alice.name)
    notices.notify_all([alice.pk], NoticeKind.TOURNAMENT_SOON, subject="<Cup>", link="/t/1/")
    wait()
    [message] = device.received
    assert (message["body"], message["url"]) == ("The tournament “<Cup>” starts soon.", "/t/1/")
    assert int(message["headers"]["TTL"]) <= 15 * 60
    choose(device)
    notices.notify_all([alice.pk], NoticeKind.TOURNAMENT_SOON, subject="Cup", link="/t/2/")
    assert not Job.objects.exists()


def test_with_nobody_subscribed_a_notice_costs_one_query(alice, bob, django_assert_num_queries):
    with django_assert_num_queries(1):
        dispatch.on_notified([Notice(player=p, kind=NoticeKind.RESULT) for p in (alice, bob)])


def test_the_daily_reminder_comes_at_the_players_noon_if_asked_for_and_not_played(
    alice, bob, subscribe, wait, clock
):
    clock.set("2031-03-04T08:00:00+00:00")
    device, unasked = subscribe(alice, time_zone="America/Toronto"), subscribe(bob)
    choose(device, *USUAL_CHOICES, "daily", time_zone="../nowhere")
    wait(hours=8, minutes=59)
    assert device.kinds == []
    wait(minutes=7)
    assert [(m["kind"], m["url"]) for m in device.received] == [("daily", "/daily/")]
    # Noon comes again on the same day, further west.
    choose(device, "daily", time_zone="America/Vancouver")
    wait(hours=3)
    clock.advance(hours=10)
    played(days.today().round, alice, TOP_ROW[:3])
    wait(hours=14)
    assert len(device.received) == 1
    wait(days=1)
    assert len(device.received) == 2
    # The site was down until the evening.
    wait(days=1, hours=9)
    choose(device, *USUAL_CHOICES)
    wait(hours=15)
    left = Job.objects.exclude(task="weigh_round")
    assert (len(device.received), unasked.kinds, left.count()) == (2, [], 0)
