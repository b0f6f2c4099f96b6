from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from games import players
from games.core import names
from games.core.refusals import Refusal
from games.models import Player, Token
from tests.support.bots import PASSWORD, Bot
from tests.support.duels import registered

pytestmark = pytest.mark.storage


@pytest.mark.parametrize("name", ["Hélène", "Jo", "a" * 20, "Ørjan_2-b", "Cœur", "Nguyễn", "guest"])
def test_welcome_names(name):
    assert names.clean(f" {name} ") == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("J", "2 to 20"),
        ("a" * 21, "2 to 20"),
        ("Jean Paul", "Latin letters"),
        ("<b>x</b>", "Latin letters"),
        ("Аlice", "Latin letters"),  # a Cyrillic A
        ("Ａlice", "Latin letters"),  # a full-width A
        ("al\0ice", "Latin letters"),
        ("al\u200bice", "Latin letters"),
        ("a×b", "Latin letters"),
        ("x\u0301\u0301y", "Latin letters"),
        ("Guest-12", "reserved"),
        ("hoùse-5", "reserved"),
        ("deleted-a", "reserved"),
    ],
)
def test_refused_names_say_why(name, cause):
    with pytest.raises(Refusal) as refused:
        names.clean(name)
    assert cause in refused.value.message


@pytest.mark.parametrize("twin", ["helene", " HÉLÈNE ", "He\u0301le\u0300ne"])
def test_names_ignore_case_accents_and_spaces(db, twin):
    helene = registered("Hélène")
    assert players.find(twin) == helene
    with pytest.raises(Refusal, match="name_taken"):
        players.sign_up(twin, PASSWORD)
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(name=twin)])


def test_only_a_tokens_hash_is_stored(db):
    alice = registered("alice")
    token = players.new_token(alice)
    assert token[3:] not in str(list(Token.objects.values()))
    assert players.by_token(token) == alice
    assert players.by_token(Token.objects.get().digest) is None


def test_the_oldest_token_gives_way_beyond_fifty(db):
    alice = registered("alice")
    first, second, *_ = [players.new_token(alice) for _ in range(51)]
    assert (players.by_token(first), players.by_token(second)) == (None, alice)


def test_deviation_grows_with_absence(db):
    away = registered("away", deviation=100, rated_at=timezone.now() - timedelta(days=200))
    assert away.strength.provisional


def test_looking_creates_no_row(client, db, django_assert_max_num_queries):
    # The day's first look opens the daily deal, which belongs to no visitor.
    Client().get("/")
    with django_assert_max_num_queries(100) as queries:
        for page in ("/", "/rules/", "/practice/", "/login/", "/api/v1/tables"):
            assert client.get(page).status_code == 200
    assert [q for q in queries if not q["sql"].startswith("SELECT")] == []


def test_a_visitors_double_click_makes_one_guest_and_one_table(db, client):
    answers = []
    for _ in range(2):
        # The browser drops the first answer, so the second post has no session either.
        client.cookies.clear()
        client.cookies["csrftoken"] = "c" * 32
        answers.append(client.post("/new/", {"once": "k"}))
    assert answers[0].url == answers[1].url != "/"
    assert Player.objects.get().is_guest
    assert answers[1].cookies["sessionid"]["max-age"] == 365 * 86400


def test_signing_up_converts_the_guest_in_mid_run(site):
    guest = site.guest()
    duel = guest.open()
    guest.do("start", duel)
    guest.place(duel, ["c3"])
    zoe = Bot(site, **guest.post("/players", name="Zoé", password=PASSWORD))
    [run] = zoe.get("/me")["duels"][0]["runs"]
    assert (run["player"], run["state"], run["placed"]) == ("Zoé", "playing", 1)
    assert zoe.get("/players/ZOE")["kind"] == "registered"
    assert zoe.refusal(f"/players/{guest.name}", "GET") == "not_found"
    assert zoe.post("/tokens", name=" zoe ", password=PASSWORD)["name"] == "Zoé"


def test_passwords_are_checked(site):
    visitor, player = site.visitor(), site.player()
    weak = visitor.request("POST", "/players", name="newcomer", password="password")
    assert (weak.status_code, weak.json()["message"]) == (400, "This password is too common.")
    assert visitor.refusal("/tokens", name=player.name, password="wrong") == "unauthorized"
    assert visitor.refusal("/tokens", name=site.guest().name, password="") == "unauthorized"


def test_a_password_has_at_most_256_characters(site):
    visitor, longest = site.visitor(), "straight" * 32
    assert visitor.refusal("/players", name="wordy", password=f"{longest}!") == "invalid"
    assert visitor.post("/players", name="wordy", password=longest)["name"] == "wordy"


def test_a_bad_token_is_refused_even_for_what_is_public(site):
    assert Bot(site, token="nonsense").refusal("/tables", "GET") == "unauthorized"
    assert site.visitor().refusal("/me", "GET") == "unauthorized"
