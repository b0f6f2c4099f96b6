"""A round is a duel against everyone at once."""

from bisect import bisect_left, bisect_right

from django.db.models import Count, F, FloatField, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from games.models import Duel, Kind, Result
from lobby.tournaments import standings
from lobby.tournaments.models import Entrant, RoundScore, Status, TournamentRound

MOST_ABSENCES = 2


def points_for(score: int, field: list[int], *, among_them: bool = True) -> float:
    """1 for playing, 1 for each lower score in the sorted `field`, and ½ for each equal one."""
    lower = bisect_left(field, score)
    equal = bisect_right(field, score) - lower - among_them
    return 1 + lower + equal / 2


def score_round(played: TournamentRound) -> None:
    """Turn a round's results into points."""
    entrants = Entrant.objects.filter(tournament=played.tournament_id)
    entrant_of = dict(entrants.values_list("player", "pk"))
    people = entrants.filter(standings.NOT_OUT).exclude(player__kind=Kind.BOT)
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

    dealt = Duel.objects.filter(round=played.round_id).values_list("opener", "pk")
    RoundScore.objects.bulk_create(row(*entry) for entry in dealt)
    add_up(Entrant.objects.filter(pk__in=played.scores.values("entrant")))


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
