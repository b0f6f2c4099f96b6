import pytest
from django.test import Client

from games import players
from games.core.refusals import Refusal
from lobby.clubs import founding
from lobby.tournaments import aliases, creating, entering
from tests.lobby.tournaments.evening import Evening
from tests.support.duels import registered

HALF_SPACED = "علی\u200cرضا"


@pytest.fixture
def olga(db):
    registered("Jean-Luc_P")
    return registered("Olga")


def test_ordinary_names_are_kept_as_written(olga):
    written = [
        "Olga B.",
        "O'Neil",
        "O’Neil",
        "Ольга",
        "李",
        "ジョン・スミス",
        "प्रिया",
        "น้ำ",
        HALF_SPACED,
    ]
    written += ["Marie-Christine Dupont", "Nguyễn Thị Ánh", "Kaʻiulani", "J. R., Jr.", "House"]
    assert [aliases.clean(name) for name in written] == written
    assert aliases.clean("\u202a Zoe\u0308\u00a0 B.\u202c") == "Zoë B."


def test_no_name_passes_for_an_accounts(olga):
    taken = [
        "olga",
        "Ólga.",
        "O l g a",
        "Оlgа",
        "0lga",
        "OIga",
        "Ｏｌｇａ",
        "Ol\u200cga",
        "Olga\u3164",
    ]
    taken += ["Olga\ufe0f", "Olga\u034f", "ΟLGΑ", "jean luc p", "JeanLucP"]
    invalid = ["...", "\u3164", "<b>x", "a\u202eglO", "a\0", "x" * 31, "guest-Lark", "House Lynx"]
    for code, names in ("name_taken", taken), ("invalid", invalid):
        for name in names:
            with pytest.raises(Refusal) as refused:
                aliases.clean(name)
            assert refused.value.code == code, name


def test_guests_are_told_apart_in_any_script(olga):
    evening = Evening(olga)
    for name in "Вера", "Инна", "रीना", "राना", "かき", "かぎ":
        entering.enter(evening.id, players.new_guest(), name)
    for name in "ВЕРА", "Bepa", "かぎ.":
        with pytest.raises(Refusal) as refused:
            entering.enter(evening.id, players.new_guest(), name)
        assert refused.value.code == "name_taken"
    assert evening.row.entrants.count() == 6


def test_a_guest_adds_an_initial_as_told_and_corrects_it(olga):
    evening, browser = Evening(olga), Client()
    page = f"{evening.url}/"
    assert "Add an initial" in browser.post(page, {"name": "Olga"}).text
    assert "Correct your name" in browser.post(page, {"name": "Olga V."}, follow=True).text
    assert "Add an initial" in browser.post(page, {"name": "Olga", "rename": ""}).text
    browser.post(page, {"name": "Olga B.", "rename": ""})
    assert evening.standings() == [(1, "Olga B.", 0)]


def test_titles_take_what_keyboards_type_and_nothing_that_deceives(olga):
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    for name in HALF_SPACED, "שלום\u200f!", "Co\u00adop", scotland, "\U0001fae8", "ไทย\u200bไทย":
        club = founding.found(olga, name, description=f"{name}\r\n{name}")
        assert (club.name, club.description) == (name, f"{name}\n{name}")
        assert creating.clean_name(name) == name
    assert creating.clean_name("\ufeffFriday\u2028\u2067night") == "Friday night"
    for name in "\u200c", "\u2800\u3164", "a\u202eb", "a\x1b", "\ud800", "Z" + "\u0353" * 9:
        with pytest.raises(Refusal):
            creating.clean_name(name)
    assert founding.found(olga, "Łódź Straße").slug == "lodz-strasse"
