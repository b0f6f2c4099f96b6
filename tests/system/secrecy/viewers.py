"""Reading all that the site shows someone, and finding the cards in it."""

import html
import re
from collections import Counter

from django.utils import translation

from games.pages.faces import card_name
from games.rules.cards import PACK
from tests.support.bots import Socket
from tests.support.browsers import http_session
from tests.support.cluster import sql
from tests.system.secrecy.routes import NOT_PRESSED, addresses

_WRITTEN = re.compile(r"""(?<=["'#=-])[2-9TJQKA][cdhs](?=\\?["'&])""")
_DRAWN = re.compile(r"#face-([cdhs])-([2-9TJQKA])")
# Cached for everyone. If counted, they would hide as many leaks once the page has lost them.
_EXAMPLES = re.compile(r'<dl class="figures">.*?</dl>', re.DOTALL)
with translation.override("en"):
    _NAMES = {card_name(card): card for card in PACK}
_SPOKEN = re.compile(r"(?:10|[2-9]|jack|queen|king|ace) of (?:clubs|diamonds|hearts|spades)")


def seed_of(site, duel_id):
    return sql(site, "SELECT seed FROM games_duel WHERE id = %s", duel_id)[0][0]


def values_for(site, duel_ids, players, **others):
    """What to put in each parameter of a route, to reach all that concerns these duels."""
    today = site.visitor().get("/daily")
    return {
        "duel_id": duel_ids,
        "object_id": duel_ids[:1],
        "name": [player.name for player in players],
        "date": [today["date"]],
        "round_id": [today["round"]],
        "part": [1],
        "token_id": [0],
        "n": [15],
        "tournament_id": [],
        "verb": [],
        "slug": [],
        "plan_id": [],
        "season_id": [],
    } | others


def cards_in(text):
    """As JSON or an attribute, as the `card` tag draws one, and as a screen reader hears it."""
    text = _EXAMPLES.sub("", text)
    found = Counter(_WRITTEN.findall(text))
    found.update(rank + suit for suit, rank in _DRAWN.findall(text))
    found.update(_NAMES[name] for name in _SPOKEN.findall(text))
    return found


def leaks(read, before, *, allowed, seed):
    """By surface, what is there and should not be.

    `before` was read before any card was turned: pictures that teach the game hold cards too.
    """
    found = {}
    for surface, text in read.items():
        shown = cards_in(text) - cards_in(before.get(surface, ""))
        if extra := (set(shown) - set(allowed)) | ({"the seed"} if seed in text else set()):
            found[surface] = extra
    return found


class Viewer:
    """One person with a token, a signed-in browser, and sockets opened at the start."""

    def __init__(self, site, bot, values):
        self.bot, self.values = bot, values
        self.browser = http_session(site, bot.name) if bot.name else site.http
        self.paths = [f"/ws/duels/{duel_id}/" for duel_id in values["duel_id"]]
        self.paths += ["/ws/lobby/", "/ws/inbox/"]
        self.paths += [f"/ws/tournaments/{pk}/" for pk in values["tournament_id"]]
        self.sockets = {path: Socket(site, path, bot.headers) for path in self.paths}
        for duel_id in values["duel_id"]:
            self.sockets[f"/ws/duels/{duel_id}/"].send("inbox")
        self._readable = list(dict.fromkeys(addresses(self.values)))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for socket in self.sockets.values():
            socket.connection.close()

    def read_everything(self):
        replies = {path: self._send("GET", path) for path in self._readable}
        assert {path: r.status_code for path, r in replies.items() if r.status_code >= 500} == {}
        # A route that takes no GET, or is not for this person, will be no different later.
        self._readable = [path for path, r in replies.items() if not _is_closed(r)]
        read = {path: _text(reply) for path, reply in replies.items()}
        with Socket(self.bot.site, self.paths[0], self.bot.headers) as newcomer:
            newcomer.send("sync")
            for name, socket in (self.sockets | {"a new socket": newcomer}).items():
                socket.drain()
                read[name] = "".join(socket.heard)
        return read

    def press_everything(self):
        """Post to every route that names something, or that takes a duel as a field."""
        body = {"duel": self.values["duel_id"][0], "n": 30, "cell": "e5", "cells": []}
        pressed = [p for p in addresses(self.values, NOT_PRESSED) if not p.startswith("/admin/")]
        return {path: _text(self._send("POST", path, body)) for path in dict.fromkeys(pressed)}

    def _send(self, method, path, body=None):
        if path.startswith("/api/"):
            return self.bot.site.http.request(method, path, json=body, headers=self.bot.headers)
        return self.browser.request(method, path, data=body)


def _is_closed(reply):
    return reply.status_code == 405 or "login/" in reply.headers.get("Location", "")


def _text(reply):
    return f"{reply.headers.raw} {html.unescape(reply.text)}"
