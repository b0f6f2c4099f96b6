"""Who sees what: each kind of viewer, at each stage, on each surface, down to the bytes."""

import html
import re

import pytest

from games import rules
from tests.support.bots import TOP_ROW, Socket
from tests.support.browsers import http_session

CARD = re.compile(r"""["'#=-]([2-9TJQKA][cdhs])["']""")
# What the opener and the opponent do to reach each stage, how many cards each viewer may then
# know of (opener, opponent, anyone else), and the seats whose runs the public sees whole.
STAGES = [
    ("open", (0, 0, 0), []),
    ("begun alone", (8, 0, 0), []),
    ("both seated", (8, 0, 0), []),
    ("both playing", (13, 4, 0), []),
    ("first done", (13, 6, 6), [1]),
    ("over", (13, 13, 13), [0, 1]),
]


class Viewer:
    """One person with a token, a signed-in browser, and sockets opened at the start."""

    def __init__(self, site, bot, duel):
        self.bot, self.duel = bot, duel
        self.browser = http_session(site, bot.name) if bot.name else site.http
        self.sockets = [bot.socket(duel), Socket(site, "/ws/lobby/", bot.headers)]

    def read_everything(self, players):
        duel = self.duel
        routes = [f"/duels/{duel}", f"/duels/{duel}/record", "/tables", "/me", "/inbox"]
        pages = [f"/duels/{duel}/", "/", "/inbox/", "/leaderboards/", "/account/data/"]
        routes += ["/playing", "/results", "/leaderboards", "/me/data"]
        pages += [f"/duels/{duel}/?parts", "/tables/", "/duels/"]
        for name in players:
            routes += [f"/players/{name}{more}" for more in ("", "/duels", "/statistics")]
            pages.append(f"/players/{name}/")
        replies = {route: self.bot.request("GET", route) for route in routes}
        replies |= {page: self.browser.get(page) for page in pages}
        if self.bot.name:
            assert [page for page in pages if replies[page].status_code != 200] == []
        read = {path: f"{r.headers.raw} {html.unescape(r.text)}" for path, r in replies.items()}
        with self.bot.socket(duel) as newcomer:
            newcomer.send("sync")
            for number, socket in enumerate([*self.sockets, newcomer]):
                socket.drain()
                read[f"socket {number}"] = "".join(socket.heard)
        return read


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
    opener, opponent, invitee, moderator = (site.player() for _ in range(4))
    assert site.command("moderator", moderator.name).returncode == 0
    duel = opener.open(invite=invitee.name)
    bots = [opener, opponent, invitee, moderator, site.visitor()]
    viewers = [Viewer(site, bot, duel) for bot in bots]
    names, seen = (opener.name, opponent.name), {}
    for stage, _, public_seats in STAGES:
        advance(stage, duel, opener, opponent)
        for number, viewer in enumerate(viewers):
            seen[stage, number] = viewer.read_everything(names)
            shown = viewer.bot.duel(duel)
            whole = {*public_seats, shown["my_seat"]} - {None}
            for run in shown["runs"]:
                secrets = [run[field] is not None for field in ("score", "board", "moves")]
                assert secrets == [run["seat"] in whole] * 3, (stage, number)
        for page in ("/admin/games/duel/", f"/admin/games/duel/{duel}/change/"):
            reply = viewers[3].browser.get(page)
            assert reply.status_code == 200
            seen[stage, 3][page] = html.unescape(reply.text)

    seed = opener.duel(duel)["seed"]
    cards = rules.deal(seed)
    for stage, known, _ in STAGES:
        for number in range(len(viewers)):
            allowed = set(cards[: known[min(number, 2)]])
            for surface, text in seen[stage, number].items():
                # Pictures that teach the game hold cards too, the same before any is dealt.
                pictures = set(CARD.findall(seen["open", number][surface]))
                assert set(CARD.findall(text)) - pictures <= allowed, (stage, number, surface)
                assert stage == "over" or seed not in text, (stage, number, surface)
            # The search does find cards where they belong.
            assert set(CARD.findall(seen[stage, number][f"/duels/{duel}"])) <= allowed
            if stage != "over":
                assert set(CARD.findall(seen[stage, number]["socket 0"])) == allowed
    assert not CARD.findall(seen["open", 4][f"/duels/{duel}"] + seen["open", 4]["socket 0"])
    for viewer in viewers:
        for socket in viewer.sockets:
            socket.connection.close()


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
