"""A round is a duel against everyone at once."""

from bisect import bisect_left, bisect_right

from django.db.models import Count, F, FloatField, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from games.models import Duel, DuelState, Result
from games.models.players import UNRANKED
from lobby.tournaments import standings
from lobby.tournaments.models import Entrant, RoundScore, Status, TournamentRound

MOST_ABSENCES = 2
_SCORED = ["duel", "score", "points", "counted"]


def points_for(score: int, field: list[int], *, among_them: bool = True) -> float:
    """1 for playing, 1 for each lower score in the sorted `field`, and ½ for each equal one."""
    lower = bisect_left(field, score)
    equal = bisect_right(field, score) - lower - among_them
    return 1 + lower + equal / 2


def score_round(played: TournamentRound) -> None:
    """Turn a round's results so far into points. Doing it again brings them up to date."""
    entrants = Entrant.objects.filter(tournament=played.tournament_id)
    entrant_of = dict(entrants.values_list("player", "pk"))
    people = entrants.filter(standings.NOT_OUT).exclude(UNRANKED)
    scores = dict(Result.objects.filter(round=played.round_id).values_list("player", "score"))
    counted = scores.keys() & set(people.values_list("player", flat=True))
    field = sorted(scores[player_id] for player_id in counted)

    def row(player_id: int, duel_id: str) -> RoundScore:
        score, counts = scores.get(player_id), player_id in counted
        return RoundScore(
            round_id=played.pk,
            entrant_id=entrant_of[player_id],
            duel_id=duel_id,
            score=score,
            points=0 if score is None else points_for(score, field, among_them=counts),
            counted=counts,
        )

    ended = Duel.objects.filter(round=played.round_id, state=DuelState.OVER, round__void=False)
    rows = [row(*entry) for entry in ended.values_list("opener", "pk") if entry[0] in entrant_of]
    _store(played, rows)


def _store(played: TournamentRound, rows: list[RoundScore]) -> None:
    """Only what has changed is written."""
    stored = {one[0]: one[1:] for one in played.scores.values_list("entrant", *_SCORED)}
    changed = [
        row
        for row in rows
        if stored.pop(row.entrant_id, None) != (row.duel_id, row.score, row.points, row.counted)
    ]
    RoundScore.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["entrant", "round"], update_fields=_SCORED
    )
    if stored:
        played.scores.filter(entrant__in=stored).delete()
    add_up(Entrant.objects.filter(pk__in=[*stored, *(row.entrant_id for row in changed)]))


def add_up(entrants: QuerySet[Entrant]) -> None:
    own = RoundScore.objects.filter(entrant=OuterRef("pk")).values("entrant")
    sums = {
        "points": Sum("points"),
        "total": Coalesce(Sum("score"), 0),
        "rounds_dealt": Count("pk"),
        "rounds_played": Count("score"),
    }
    found = {name: Subquery(own.annotate(sum=how).values("sum")) for name, how in sums.items()}
    entrants.update(
        **{name: Coalesce(sum_, 0, output_field=FloatField()) for name, sum_ in found.items()}
    )


def count_absences(played: TournamentRound) -> None:
    """Withdraw those who keep missing rounds. The round has been scored."""
    present = Entrant.objects.filter(pk__in=played.scores.exclude(score=None).values("entrant"))
    absent = Entrant.objects.filter(pk__in=played.scores.filter(score=None).values("entrant"))
    present.filter(absences__gt=0).update(absences=0)
    absent.update(absences=F("absences") + 1)
    absent.filter(absences__gte=MOST_ABSENCES, status=Status.ENTERED).update(status=Status.ABSENT)
