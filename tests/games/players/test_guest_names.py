import re
from itertools import islice

import pytest
from django.utils import translation

from games import players
from games.core import guest_names, names


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_name_is_two_words_and_a_harmless_number(language):
    kinds = [set(w[language].split()) for w in (guest_names.ADJECTIVES, guest_names.ANIMALS)]
    for _ in range(200):
        for name in islice(guest_names.candidates(language), 8):
            *words, number = re.fullmatch(r"guest-([A-Z][a-z]+)([A-Z][a-z]+)(\d+)", name).groups()
            adjective, animal = words[::-1] if language == "fr" else words
            assert (adjective in kinds[0], animal in kinds[1]) == (True, True)
            assert len(name) <= names.LONGEST
            assert not re.search("69|88|420|666", number)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_million_guests_take_under_a_tenth_of_the_names_with_five_digits(language):
    adjectives, animals = (
        w[language].split() for w in (guest_names.ADJECTIVES, guest_names.ANIMALS)
    )
    room = names.LONGEST - len("guest-") - 5
    pairs = sum(len(a + b) <= room for a in adjectives for b in animals)
    numbers = sum(not any(p in str(n) for p in guest_names.AVOIDED) for n in range(10**4, 10**5))
    assert pairs * numbers > 10_000_000
    assert re.search(r"\D\d{5}$", next(islice(guest_names.candidates(language), 4, None)))


def test_a_guest_is_named_in_their_language(db):
    with translation.override("fr"):
        first_word = re.match(r"guest-([A-Z][a-z]+)", players.new_guest().name)[1]
    assert first_word in guest_names.ANIMALS["fr"].split()


def test_a_name_that_is_taken_is_passed_over(db, monkeypatch):
    taken = players.new_guest().name
    monkeypatch.setattr(guest_names, "candidates", lambda _: iter([taken, "guest-ShyOwl123"]))
    assert players.new_guest().name == "guest-ShyOwl123"


def test_people_read_a_level_by_its_own_name():
    assert [names.shown(n) for n in ("house-Lynx", "my-house-1")] == ["Lynx", "my-house-1"]
