"""When the site counts as full, and which delays count as an outage."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.live.strain import Crowding, Strain
from games.models import Overload


def fullness(waits):
    """After each of these looks, one a second."""
    crowding, found = Crowding(), ""
    for second, waited in enumerate(waits, 1000):
        crowding.note(waited, second)
        found += "F" if crowding.lasts else "."
    return found


def test_a_lasting_crowd_fills_the_site_and_a_rush_does_not():
    assert fullness([0, 2, 3, 2, 0, 2, 2, 0]) == "........"
    assert fullness([0, 2, 2, 2, 2, 2, 0, 2, 0, 0, 0]) == ".....FFFFF."


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("waits", "seconds_lost"),
    [([0.9] * 20, []), ([0, 2, 0, 0, 0, 2], []), ([0, 2, 2, 2, 2, 0], [5]), ([10], [10])],
)
def test_only_a_lasting_delay_of_moves_is_an_outage(waits, seconds_lost):
    strain, began = Strain(), timezone.now()
    for second, waited in enumerate(waits):
        strain.note_games(waited, began + timedelta(seconds=second))
        strain.record()
    assert [
        (span.until - span.since).total_seconds() for span in Overload.objects.all()
    ] == seconds_lost
