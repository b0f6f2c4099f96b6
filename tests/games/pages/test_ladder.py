import pytest

from games.coach.par import ladder as par_of
from games.pages import ladder

PAR = par_of([150, 300, 520, 480, 1200])


@pytest.mark.parametrize(
    ("score", "sentence"),
    [
        (0, "The nearest level, Koala, made 150."),
        (150, "You drew with Koala, at 150. Panda made 300."),
        (410, "You beat Panda, 410 to 300. Jaguar made 480."),
        (500, "You beat Jaguar, 500 to 480. Lynx made 520."),
        (1210, "You beat all five levels, even Dragon, 1210 to 1200!"),
    ],
)
def test_the_sentence(score, sentence):
    assert ladder.sentence(score, PAR) == sentence


def test_beating_dragon_is_not_beating_all_five():
    said = ladder.sentence(700, par_of([150, 300, 500, 900, 600]))
    assert said == "You beat Dragon, 700 to 600. Jaguar made 900."


def test_the_rungs_go_by_score_and_a_tie_is_not_beaten():
    assert [(rung.name, rung.percent, rung.beaten) for rung in ladder.rungs(300, PAR)] == [
        ("Dragon", 100, False),
        ("Lynx", 43, False),
        ("Jaguar", 40, False),
        ("You", 25, False),
        ("Panda", 25, False),
        ("Koala", 12, True),
    ]
