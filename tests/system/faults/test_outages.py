"""An outage of ours costs nobody rating: first with a real one, then case by case."""

import time
from datetime import datetime, timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games import duels
from games.duels import downtime
from games.models import Duel, Run, Uptime
from tests.support import duels as made
from tests.support.cluster import shorten
from tests.support.waiting import until
from tests.system.faults import SOAK
from tests.system.faults.audit import audit


def test_duels_that_a_real_outage_spoils_end_unrated_and_say_why(new_site):
    site = new_site(START_SECONDS=3600)
    players = first, second = site.player(), site.player()
    long_clock = first.challenge(second)
    second.play(long_clock, ["a1"])
    first.do("start", long_clock)
    short_clock, never_started = first.open(), first.open()
    shorten(site, short_clock, 4)
    first.play(never_started, ["a1"])
    first.play(short_clock, ["a1"])
    second.do("accept", never_started)
    second.do("accept", short_clock)
    second.do("start", short_clock)
    start_by = datetime.fromisoformat(first.duel(never_started)["start_by"])
    site.kill()
    time.sleep(31 if SOAK else 4)
    site.start()

    first.do("finish", long_clock)
    until(lambda: first.duel(short_clock)["outcome"], "the sweeper")
    put_back = datetime.fromisoformat(first.duel(never_started)["start_by"]) - start_by
    assert put_back >= timedelta(seconds=4)
    assert second.play(never_started, [])["rated"]
    ends = {d: first.duel(d) for d in (long_clock, short_clock)}
    assert [duel["outcome"] for duel in ends.values()] == ["draw", "draw"]
    for duel_id, duel in ends.items():
        spoiled = SOAK or duel_id != long_clock
        assert (duel["rated"], duel["unrated_reason"]) == (
            (False, "outage") if spoiled else (True, None)
        )
    assert "outage" in site.http.get(f"/duels/{short_clock}/").text
    assert audit(site, players) == 3


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def serve_except(*outages):
    """Write the heartbeat of a day's service, less these spans, each in seconds ago."""
    edges = [86400 * 2, *(edge for outage in outages for edge in outage), 0]
    for since, end in zip(edges[::2], edges[1::2], strict=True):
        if since != end:
            Uptime.objects.create(since=ago(since), until=ago(end))


@pytest.fixture
def last_run(db):
    """Plays the last run of a rated duel, begun some time ago, and gives the duel."""

    def last_run(started_ago):
        first, second = made.registered("first"), made.registered("second")
        duel_id = made.seated(first, second)
        made.play(duel_id, first)
        made.begin(duel_id, second, ())
        made.let_pass(timedelta(seconds=started_ago), duel_id)
        return duels.finish(duel_id, second)

    return last_run


@pytest.mark.parametrize(
    ("started_ago", "outages", "rated"),
    [
        pytest.param(200, [], True, id="no outage"),
        pytest.param(200, [(100, 71)], True, id="29 s lost"),
        pytest.param(200, [(100, 69)], False, id="31 s lost"),
        pytest.param(200, [(150, 134), (100, 84)], False, id="16 s lost twice"),
        pytest.param(200, [(900, 300)], True, id="before the duel"),
        pytest.param(400, [(105, 95)], False, id="ran out during it"),
        pytest.param(400, [(115, 105)], True, id="ran out after it"),
        pytest.param(400, [(90, 10)], True, id="ran out before it"),
        pytest.param(305, [(10, 0)], False, id="a request comes before the first heartbeat"),
    ],
)
def test_a_clock_is_spoiled_if_it_ran_out_or_lost_30_seconds(last_run, started_ago, outages, rated):
    serve_except(*outages)
    duel = last_run(started_ago)
    assert (duel.outcome, duel.winner_seat, duel.rated) == ("win", 0, rated)
    assert Run.objects.filter(rating_after__isnull=False).count() == (2 if rated else 0)


@pytest.mark.parametrize(
    ("overloads", "rated"),
    [([(100, 71)], True), ([(100, 69)], False), ([(100, 80), (90, 72)], True)],
    ids=["29 s", "31 s", "two processes tell of the same seconds"],
)
def test_an_overload_counts_like_downtime(last_run, overloads, rated):
    serve_except()
    for since, end in overloads:
        downtime.record_overload(ago(since), ago(end))
    assert last_run(200).rated == rated


@pytest.mark.storage
@pytest.mark.parametrize(("late", "outcome"), [(500, ""), (700, "forfeit")])
def test_an_outage_puts_a_deadline_to_start_back_by_its_length(db, late, outcome):
    """The site was down for 600 s, until 200 s ago."""
    first = made.registered("first")
    duel_id = made.seated(first, made.registered("second"))
    made.play(duel_id, first)
    made.let_pass(timedelta(seconds=86400 + late), duel_id)
    Uptime.objects.create(since=ago(2 * 86400), until=ago(800))
    assert not duels.settle(duel_id).is_over, "a request may come before the first heartbeat"
    with mock.patch.object(timezone, "now", return_value=ago(200)):
        downtime.beat(first=True), downtime.beat(first=True)
    Uptime.objects.filter(since__gt=ago(300)).update(until=ago(0))
    duels.sweep()
    assert Duel.objects.values_list("outcome", "rated").get() == (outcome, True)


@pytest.mark.parametrize(
    ("silence", "first", "stretches"), [(2, False, 1), (4, False, 2), (0, True, 1), (2, True, 2)]
)
def test_a_late_heartbeat_is_an_outage_sooner_if_it_is_the_first(db, silence, first, stretches):
    Uptime.objects.create(since=ago(100), until=ago(silence))
    downtime.beat(first=first)
    assert Uptime.objects.count() == stretches


def test_a_machine_whose_clock_is_behind_does_not_turn_the_heartbeat_back(db):
    ahead = Uptime.objects.create(since=ago(100), until=ago(-2))
    downtime.beat()
    assert Uptime.objects.get().until == ahead.until
