"""Who sees what: each kind of viewer, at each stage, on each surface, down to the bytes."""

import fnmatch
from contextlib import ExitStack

import pytest

from games import rules
from tests.support.bots import TOP_ROW
from tests.support.site import Site
from tests.system.secrecy import planted
from tests.system.secrecy.routes import EXEMPT, NOT_PRESSED, QUERIES, addresses, patterns
from tests.system.secrecy.viewers import Viewer, cards_in, leaks, seed_of, values_for

# What the opener and the opponent do to reach each stage, how many cards each viewer may then
# know of (opener, opponent, anyone else), and the seats whose runs the public sees whole.
STAGES = [
    ("begun alone", (8, 0, 0), []),
    ("both seated", (8, 0, 0), []),
    ("both playing", (13, 4, 0), []),
    ("first done", (13, 6, 6), [1]),
    ("over", (13, 13, 13), [0, 1]),
]
# These deal cards of their own.
OTHER_DEALS = ("/api/v1/practice",)


def advance(stage, duel, opener, opponent):
    match stage:
        case "begun alone":
            opener.do("start", duel)
            opener.place(duel, TOP_ROW[:7])
        case "both seated":
            opponent.do("accept", duel)
        case "both playing":
            opponent.do("start", duel)
            opponent.place(duel, TOP_ROW[:3])
            opener.place(duel, TOP_ROW[7:12], first=7)
        case "first done":
            opener.do("finish", duel)
            opponent.place(duel, TOP_ROW[3:5], first=3)
        case "over":
            opponent.do("finish", duel)


def test_the_matrix(site):
    opener, opponent, moderator = (site.player() for _ in range(3))
    assert site.command("moderator", moderator.name).returncode == 0
    duel = opener.open(invite=moderator.name)
    seed = seed_of(site, duel)
    cards, values = rules.deal(seed), values_for(site, [duel], [opener, opponent])
    with ExitStack() as open_sockets:
        bots = [opener, opponent, moderator, site.visitor()]
        viewers = [open_sockets.enter_context(Viewer(site, bot, values)) for bot in bots]
        before = [viewer.read_everything() for viewer in viewers]
        assert "Moderation" in before[2][f"/admin/games/duel/{duel}/change/"]
        for stage, known, public_seats in STAGES:
            advance(stage, duel, opener, opponent)
            for number, viewer in enumerate(viewers):
                if stage != "over":
                    read, allowed = viewer.read_everything(), cards[: known[min(number, 2)]]
                    found = leaks(read, before[number], allowed=allowed, seed=seed)
                    assert found == {}, (stage, number)
                    # The search does find cards where they belong.
                    assert set(cards_in(read[f"/ws/duels/{duel}/"])) == set(allowed)
                shown = viewer.bot.duel(duel)
                whole = {*public_seats, shown["my_seat"]} - {None}
                for run in shown["runs"]:
                    secrets = [run[field] is not None for field in ("score", "board", "moves")]
                    assert secrets == [run["seat"] in whole] * 3, (stage, number)


@pytest.mark.slow
def test_no_button_answers_with_a_card(site):
    opener, opponent, outsider = (site.player() for _ in range(3))
    duel = opener.challenge(opponent)
    seed, values = seed_of(site, duel), values_for(site, [duel], [opener])
    opener.play(duel, TOP_ROW[:40])
    for bot, turned in ((outsider, 0), (opponent, 1)):
        with Viewer(site, bot, values) as viewer:
            pictures, answers = viewer.read_everything(), viewer.press_everything()
        error_page = site.http.get("/nowhere/").text
        pictures = {path: pictures.get(path, "") + error_page for path in answers}
        ours = {path: text for path, text in answers.items() if not path.startswith(OTHER_DEALS)}
        assert leaks(ours, pictures, allowed=rules.deal(seed)[:turned], seed=seed) == {}
        assert seed not in "".join(answers.values())


@pytest.mark.slow
def test_a_planted_leak_of_each_kind_is_found(tmp_path):
    site = Site(tmp_path)
    site.environment["DJANGO_SETTINGS_MODULE"] = planted.__name__
    with site:
        seed = seed_of(site, duel := (opener := site.player()).open())
        with Viewer(site, site.visitor(), values_for(site, [duel], [opener])) as viewer:
            before = viewer.read_everything()
            for kind, (where, __) in planted.LEAKS.items():
                site.http.headers["X-Leak"] = kind
                found = leaks(viewer.read_everything(), before, allowed=(), seed=seed)
                secret = "the seed" if kind == "seed" else rules.deal(seed)[0]
                assert [(path.endswith(where), what) for path, what in found.items()] == [
                    (True, {secret})
                ]


def test_a_route_with_a_new_parameter_must_be_covered_or_exempted(db):
    with pytest.raises(AssertionError, match="give the secrecy test a value"):
        list(addresses({}))
    names = [name for name, __ in patterns()]
    assert [n for n in (*EXEMPT, *NOT_PRESSED, *QUERIES) if not fnmatch.filter(names, n)] == []


@pytest.mark.storage
@pytest.mark.parametrize("cells", [TOP_ROW[:6], TOP_ROW], ids=["given up", "all placed"])
def test_at_an_open_table_others_learn_only_that_the_run_has_begun(site, cells):
    opener, visitor = site.guest(), site.visitor()
    duel = opener.open()
    with visitor.socket(duel) as watcher:
        watcher.next()
        opener.do("start", duel)
        [begun] = watcher.next()["runs"]
        assert (begun["state"], begun["placed"], begun["ms_left"]) == ("sealed", None, None)
        before = visitor.request("GET", f"/duels/{duel}").content
        opener.place(duel, cells)
        opener.do("finish", duel)
        assert watcher.drain() == []
    assert visitor.request("GET", f"/duels/{duel}").content == before


@pytest.mark.storage
def test_a_watchers_socket_shows_a_run_the_moment_it_is_unsealed(site):
    alice, bob = site.guest(), site.guest()
    duel = alice.challenge(bob)
    alice.do("start", duel), bob.do("start", duel)
    with site.visitor().socket(duel) as watcher:
        assert watcher.next()["watchers"] == 1
        first, __ = bob.place(duel, ["c3", "a1"])
        progress = {"type": "progress", "seat": 1, "player": bob.name, "placed": 2}
        assert watcher.drain()[1:] == [progress]
        alice.do("finish", duel)
        sealed, unsealed = watcher.next()["runs"]
        assert (sealed["board"], unsealed["board"]["c3"]) == (None, first["card"])
        bob.place(duel, ["b2"], first=2)
        placed = watcher.next()
        assert (placed["type"], placed["card"]) == ("placed", unsealed["card"])
        assert "previews" not in placed


def test_the_socket_of_one_who_takes_the_seat_becomes_their_own(site):
    alice, bob = site.guest(), site.guest()
    duel = alice.open()
    with bob.socket(duel) as socket:
        assert socket.next()["my_seat"] is None
        bob.do("accept", duel)
        assert socket.next()["my_seat"] == 1
        socket.send("start")
        assert socket.next()["runs"][1]["card"]
