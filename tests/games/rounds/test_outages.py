"""Only harm to someone who is playing voids a round, and then it does so at once."""

from datetime import timedelta

import pytest

from games import duels
from games.duels import downtime
from games.models import Run, Uptime
from tests.support.rounds import clock, common_round  # noqa: F401

pytestmark = pytest.mark.storage


class Site:
    """A round that has just started, for a player and for someone who has not come yet."""

    def __init__(self, clock, player, latecomer):  # noqa: F811
        self.clock = clock
        downtime.beat(first=True)
        self.round, (self.playing, self.waiting) = common_round(player, latecomer)

    def serve(self, seconds):
        stretch = Uptime.objects.filter(until=self.clock.now)
        stretch.update(until=self.clock.now + timedelta(seconds=seconds))
        self.clock.advance(seconds=seconds)

    def fail(self, seconds):
        self.clock.now += timedelta(seconds=seconds)
        downtime.beat(first=True)
        self.clock.advance()

    def place(self, entry):
        Run.objects.filter(duel=entry).update(placed=1, cells="a1", times="0 ")

    def state(self):
        """Whether each run is being played, and whether the round is void."""
        self.round.refresh_from_db()
        runs = (Run.objects.get(duel=entry).state for entry in (self.playing, self.waiting))
        return *runs, self.round.void


@pytest.fixture
def site(clock, alice, bob):  # noqa: F811
    return Site(clock, alice, bob)


def test_an_outage_over_an_absentees_limit_puts_it_back_and_voids_nothing(site):
    site.place(site.playing)
    site.serve(58), site.fail(4), site.serve(3)
    assert site.state() == ("playing", "playing", False)
    site.serve(1)
    assert site.state() == ("playing", "done", False)
    site.serve(240)
    assert site.state() == ("done", "done", False)
    assert site.round.revealed_at


def test_an_overload_puts_it_back_too(site):
    site.place(site.playing)
    site.serve(59)
    downtime.record_overload(site.clock.now - timedelta(seconds=5), site.clock.now)
    site.serve(6)
    assert site.state() == ("playing", "playing", False)


def test_a_request_that_comes_before_the_first_heartbeat_ends_no_run(site, bob):
    site.serve(58)
    site.clock.now += timedelta(seconds=10)
    duels.start(site.waiting, bob)
    assert site.state()[1] == "playing"


@pytest.mark.parametrize("placed", [True, False])
@pytest.mark.parametrize(("outages", "void"), [([29], False), ([31], True), ([16, 16], True)])
def test_a_spoiled_round_stops_at_once(site, outages, void, placed):
    if placed:
        site.place(site.playing)
    for seconds in outages:
        site.serve(5), site.fail(seconds)
    run = "done" if void else "playing"
    assert (site.state(), bool(site.round.revealed_at)) == ((run, run, void), void)


@pytest.mark.parametrize(("comes", "void"), [(False, False), (True, True)])
def test_a_long_outage_harms_a_latecomer_only_if_they_come(site, alice, comes, void):
    site.place(site.playing)
    duels.finish(site.playing, alice)
    site.serve(50), site.fail(40)
    if comes:
        site.place(site.waiting)
    site.serve(12)
    assert site.state() == ("done", "done", void)


def test_someone_whose_whole_time_was_taken_is_no_absentee(site, alice):
    site.place(site.playing)
    duels.finish(site.playing, alice)
    site.serve(3), site.fail(600)
    assert site.state() == ("done", "done", True)


def test_a_clock_that_runs_out_in_a_short_outage_voids_the_round(site):
    site.place(site.playing)
    site.serve(298), site.fail(4)
    assert site.state() == ("done", "done", True)
