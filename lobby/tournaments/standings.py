"""Who stands where: by points, then by the total of their scores."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from games.models.players import NOT_BANNED, UNRANKED
from lobby.tournaments.models import RoundScore, Status, Tournament, name_in_tournament

NOT_OUT = NOT_BANNED & ~Q(status=Status.REMOVED)
# Someone who left before being dealt a round has no place.
LISTED = NOT_OUT & (Q(rounds_dealt__gt=0) | Q(status=Status.ENTERED, player__is_active=True))

Merit = tuple[float, int]


class Standing(NamedTuple):
    # None for a bot, or a player who is set aside.
    rank: int | None
    # Places gained in the last round, or lost if it is negative.
    rise: int
    # What the last round gave, if they were dealt it.
    last: float | None
    entrant_id: int
    player_id: int
    player: str
    kind: str
    alias: str
    status: str
    points: float
    total: int

    @property
    def name(self) -> str:
        return name_in_tournament(self.player, self.kind, self.alias)


class Played(NamedTuple):
    duel: str
    # None for an absence.
    score: int | None
    points: float
    # Whether the others earned points against it.
    counted: bool


def of(tournament: Tournament) -> list[Standing]:
    """The whole field, best first, over the rounds that have been revealed."""
    columns = "pk", "player", "player__name", "player__kind", "alias", "status", "points", "total"
    listed = tournament.entrants.filter(LISTED).order_by("-points", "-total", "pk")
    found = listed.annotate(unranked=UNRANKED).values_list("unranked", *columns)
    rows = [Standing(None if unranked else 0, 0, None, *row) for unranked, *row in found]
    counted = list(tournament.scored_rounds)
    in_last = counted[-1].scores.values_list("entrant", "points", "score") if counted else ()
    last = {entrant: (points, score or 0) for entrant, points, score in in_last}

    def before(row: Standing) -> Merit:
        points, score = last.get(row.entrant_id, (0, 0))
        return row.points - points, row.total - score

    people = [row for row in rows if row.rank is not None]
    now, then = _ranks((row.points, row.total) for row in people), _ranks(map(before, people))

    def ranked(row: Standing) -> Standing:
        gained = last[row.entrant_id][0] if row.entrant_id in last else None
        if row.rank is None:
            return row._replace(last=gained)
        rank = now[row.points, row.total]
        return Standing(rank, then[before(row)] - rank if len(counted) > 1 else 0, gained, *row[3:])

    return [ranked(row) for row in rows]


def rounds_of(tournament: Tournament, rows: list[Standing]) -> dict[int, list[Played | None]]:
    """By entrant, one item for each round that counts: None where they had not entered."""
    return _rounds_of(tournament, [row.entrant_id for row in rows])


def rounds_of_those_out(tournament: Tournament) -> list[list[Played | None]]:
    """The runs of removed and banned players that the others had already earned points against."""
    out = tournament.entrants.exclude(NOT_OUT).filter(scores__counted=True).distinct()
    found = _rounds_of(tournament, list(out.order_by("pk").values_list("pk", flat=True)))
    return [[run if run and run.counted else None for run in runs] for runs in found.values()]


def was_left_out(row: Standing, run: Played | None) -> bool:
    """Whether nobody earned points against this run, since its player was out at the time."""
    return run is not None and run.score is not None and not run.counted and bool(row.rank)


def _rounds_of(tournament: Tournament, entrant_ids: list[int]) -> dict[int, list[Played | None]]:
    rounds = list(tournament.scored_rounds.values_list("pk", flat=True))
    scores = RoundScore.objects.filter(round__in=rounds)
    if len(entrant_ids) <= 200:
        scores = scores.filter(entrant__in=entrant_ids)
    found: dict[int, dict[int, Played]] = defaultdict(dict)
    stored = scores.values_list("entrant", "round", "duel", "score", "points", "counted")
    for entrant, round_, duel, score, points, counted in stored:
        found[entrant][round_] = Played(duel, score, points, counted)
    return {entrant: [found[entrant].get(pk) for pk in rounds] for entrant in entrant_ids}


def _ranks(merits: Iterable[Merit]) -> dict[Merit, int]:
    """Equals share a rank, and the next is skipped."""
    ranks: dict[Merit, int] = {}
    for place, merit in enumerate(sorted(merits, reverse=True), 1):
        ranks.setdefault(merit, place)
    return ranks
