from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from games.core.glicko import NEW, Rating, after_absence, after_period

ratings = st.builds(Rating, st.floats(400, 3200), st.floats(30, 350), st.floats(0.03, 0.1))


def test_the_worked_example_in_glickmans_paper():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = after_period(Rating(1500, 200, 0.06), results, tau=0.5)
    assert after.value == approx(1464.06, abs=0.01)
    assert after.deviation == approx(151.52, abs=0.01)
    assert after.volatility == approx(0.05999, abs=0.00001)


def test_a_rating_is_provisional_above_a_deviation_of_110():
    assert [str(NEW), str(Rating(1612.4, 110.1)), str(Rating(1612.6, 110))] == [
        "1500?",
        "1612?",
        "1613",
    ]


@given(ratings, ratings)
def test_a_win_gains_and_a_loss_costs(mine, theirs):
    won, drew, lost = (after_period(mine, [(theirs, result)]) for result in (1, 0.5, 0))
    assert lost.value < mine.value < won.value
    assert lost.value < drew.value < won.value
    assert all(0 < after.deviation <= 350 for after in (won, drew, lost))


def test_a_year_away_makes_a_settled_rating_nearly_provisional():
    settled = Rating(1700, 60)
    assert after_absence(settled, 0) == settled
    assert after_absence(settled, 365).deviation == approx(107.4, abs=0.1)
    assert after_absence(settled, 100_000) == Rating(1700, 350)
