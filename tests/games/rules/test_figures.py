from collections import Counter
from itertools import combinations, permutations

import pytest

from games.rules import Figure, figure_of
from games.rules.cards import PACK

HANDS = [
    ("2c 5d 9h Js Kc", "nothing", 0),
    ("2c 2d 9h Js Kc", "pair", 10),
    ("2c 2c 9h Js Kc", "pair", 10),  # the same card, from both packs
    ("2c 2d 9h 9s Kc", "two_pairs", 20),
    ("2c 2d 2h 9s Kc", "three_of_a_kind", 30),
    ("2h 5h 9h Jh Kh", "flush", 30),
    ("2h 5h 9h Jh Kd", "nothing", 0),
    ("2h 2h 9h Jh Kh", "flush", 30),  # holds a pair
    ("2h 2h 9h 9h Kh", "flush", 30),  # holds two pairs
    ("5c 6d 7h 8s 9c", "straight", 50),
    ("Ac 2d 3h 4s 5c", "straight", 50),
    ("Tc Jd Qh Ks Ac", "straight", 50),
    ("Qc Kd Ah 2s 3c", "nothing", 0),  # no wrapping
    ("Kc Ad 2h 3s 4c", "nothing", 0),
    ("Jh Qh Kh Ah 2h", "flush", 30),
    ("5c 6d 7h 8s Tc", "nothing", 0),
    ("5c 6d 6h 8s 9c", "pair", 10),  # spans five ranks, but one is missing
    ("Ac 2d 3h 4s Ad", "pair", 10),
    ("2c 2d 2h 9s 9c", "full_house", 80),
    ("2c 2c 2h 9s 9s", "full_house", 80),
    ("2c 2d 2h 2s Kc", "four_of_a_kind", 100),
    ("2c 2c 2h 2h Kc", "four_of_a_kind", 100),
    ("9s Ts Js Qs Ks", "straight_flush", 150),
    ("As 2s 3s 4s 5s", "straight_flush", 150),
    ("9s Ts Js Qs Kd", "straight", 50),
    ("7c 7d 7h 7s 7c", "five_of_a_kind", 150),
    ("Td Jd Qd Kd Ad", "royal_flush", 200),
    ("Td Jd Qd Kd Ah", "straight", 50),
    ("Td Jd Qd Ad Ad", "flush", 30),
]


@pytest.mark.parametrize(("hand", "figure", "points"), HANDS)
def test_a_hand_is_its_best_figure_in_any_order(hand, figure, points):
    assert {figure_of(order) for order in permutations(hand.split())} == {figure}
    assert Figure(figure).points == points


def test_a_line_holds_five_cards():
    with pytest.raises(ValueError, match="five cards"):
        figure_of(["Ah", "Kh"])


def test_all_hands_of_one_pack_match_the_known_totals():
    assert Counter(map(figure_of, combinations(PACK, 5))) == {
        "nothing": 1_302_540,
        "pair": 1_098_240,
        "two_pairs": 123_552,
        "three_of_a_kind": 54_912,
        "straight": 10_200,
        "flush": 5_108,
        "full_house": 3_744,
        "four_of_a_kind": 624,
        "straight_flush": 36,
        "royal_flush": 4,
    }
