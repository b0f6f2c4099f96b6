"""What each socket of a tournament must be told next. All of it runs on the halls' one thread."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from django.utils import translation

from games.core.objects import Json
from games.core.refusals import Refusal
from games.duels import snapshot
from games.duels.visibility import duel_as_seen
from games.runtime.outbox import encode
from lobby.tournaments import broadcasting
from lobby.tournaments.broadcasting import NamedBroadcast, Who
from lobby.tournaments.models import Tournament
from lobby.tournaments.parts import Scene, Viewer

# The public socket, then those of our own pages: the tournament's, the big screen, and any other.
View = Literal["api", "page", "screen", "summons"]

_ENTRIES_AT_ONCE = 250


@dataclass(frozen=True)
class Told:
    """Who a socket is, and what it was last sent."""

    view: View
    viewer: Viewer
    language: str
    # What it was told from: a scene's number, and for a summons whether its run was being played.
    source: tuple[int, bool] | None = None
    facts: Json = field(default_factory=dict)
    parts: dict[str, str] = field(default_factory=dict)
    entry: str | None = None
    live: str = ""


# What a socket will have been told once it is sent this text, which may be empty.
Word = tuple[Told, str]


class EncodedBroadcast:
    """One second's broadcast, written once for each kind of viewer."""

    def __init__(self, named: NamedBroadcast) -> None:
        self.named = named

    @cached_property
    def for_api(self) -> str:
        return encode({"type": "live", **self.named.for_api()})

    @cached_property
    def for_pages(self) -> str:
        return encode({"type": "live", **self.named.for_pages()})


class Source:
    """The latest that this process has read of one tournament."""

    scene: Scene

    def __init__(self, tournament_id: str) -> None:
        self._id = tournament_id
        self._readings = 0
        self.round_in_play: str | None = None
        self._names: dict[int, Who] | None = None
        self._encoded: EncodedBroadcast | None = None

    def read(self, afresh: bool) -> None:
        tournament = (
            Tournament.objects.select_related("creator", "club").filter(pk=self._id).first()
        )
        if tournament is None:
            raise Refusal("not_found")  # A challenge that has been cleared away.
        if afresh or not self._readings or tournament.version != self.scene.tournament.version:
            self.scene, self._names, self._encoded = Scene(tournament), None, None
            self._readings += 1
            self.round_in_play = self.scene.in_play.round_id if self.scene.in_play else None

    def forget_broadcast(self) -> None:
        self._encoded = None

    def entries(self, sockets: list[Told]) -> list[Word]:
        """A player's page gets its entry whole, so that the first card needs no request."""
        wanted = [self._entry_due(told) for told in sockets]
        ids = sorted({duel_id for duel_id in wanted if duel_id})
        texts = {}
        for first in range(0, len(ids), _ENTRIES_AT_ONCE):
            for duel in snapshot.load_many(ids[first : first + _ENTRIES_AT_ONCE]):
                seen = duel_as_seen(duel, duel.seats[0].player_id)
                message = {"type": "entry", "duel": seen, "field": len(self.scene.entry_of)}
                texts[duel.id] = encode(message | {"now": _now()})
        return [
            (replace(told, entry=duel_id), texts[duel_id]) if duel_id else (told, "")
            for told, duel_id in zip(sockets, wanted, strict=True)
        ]

    def changes(self, sockets: list[Told]) -> list[Word]:
        return list(self._changes(sockets))

    def broadcast(self, sockets: list[Told]) -> list[Word]:
        # Once time is out, a whole field leaves its tables, and the standings must not wait.
        ends_at = self.scene.counts_down_to
        ran_out = ends_at is not None and ends_at.timestamp() <= time.time()
        lives = ["" if ran_out and told.view == "page" else self._live(told) for told in sockets]
        return [
            (replace(told, live=live), live) if live and live != told.live else (told, "")
            for told, live in zip(sockets, lives, strict=True)
        ]

    def _entry_due(self, told: Told) -> str | None:
        if told.view != "page" or told.viewer.player_id is None:
            return None
        duel_id = self.scene.entry_of.get(told.viewer.player_id)
        return None if duel_id == told.entry else duel_id

    def _changes(self, sockets: list[Told]) -> Iterator[Word]:
        language = None
        try:
            for told in sockets:
                source = self._readings, told.view == "summons" and self._is_playing(told)
                if source == told.source:
                    yield told, ""
                    continue
                if told.language != language:
                    translation.activate(language := told.language)
                yield self._change(replace(told, source=source), running=source[1])
        finally:
            translation.deactivate()

    def _change(self, told: Told, *, running: bool) -> Word:
        scene, viewer = self.scene, told.viewer
        if told.view == "api":
            seen = {"type": "tournament", **scene.as_seen(viewer.player_id)}
            return replace(told, facts=seen), "" if seen == told.facts else encode(seen)
        if told.view == "summons":
            parts = scene.for_summons(viewer, running=running)
        else:
            parts = scene.for_screen() if told.view == "screen" else scene.for_page(viewer)
        facts = scene.facts(viewer)
        changed = {name: html for name, html in parts.items() if html != told.parts.get(name)}
        if not changed and facts | {"version": 0} == told.facts | {"version": 0}:
            return told, ""
        message = {"type": "parts", "facts": facts, "parts": changed, "now": _now()}
        return replace(told, facts=facts, parts=parts), encode(message)

    def _live(self, told: Told) -> str:
        # A page shows no broadcast over its player's run, which spares most of a field.
        if told.view == "summons" or (told.view == "page" and self._is_playing(told)):
            return ""
        if (encoded := self._broadcast_now()) is None:
            return ""
        return encoded.for_api if told.view == "api" else encoded.for_pages

    def _is_playing(self, told: Told) -> bool:
        encoded = self._broadcast_now()
        return encoded is not None and told.viewer.player_id in encoded.named.playing

    def _broadcast_now(self) -> EncodedBroadcast | None:
        if self._encoded is None and (in_play := self.scene.in_play):
            if self._names is None:
                self._names = broadcasting.names_in(self._id)
            if named := broadcasting.of(in_play, self._names):
                self._encoded = EncodedBroadcast(named)
        return self._encoded


def _now() -> int:
    return round(time.time() * 1000)
