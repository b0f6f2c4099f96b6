"""Today's daily deal among a club's members."""

from typing import NamedTuple

from games.models import Player, Result
from games.models.players import UNRANKED
from lobby.clubs.models import Club
from lobby.daily import days
from lobby.tournaments.models import name_in_tournament

SHOWN = 10


class Score(NamedTuple):
    # Among the members. None for a bot, or a player who is set aside.
    rank: int | None
    player_id: int
    name: str
    kind: str
    score: int


def today(club: Club, viewer: Player | None) -> list[Score]:
    """The best of the ended runs, whose scores are public, and the viewer's."""
    members = club.members.values_list("player", "player__name", "player__kind", "alias")
    named = {pk: (name_in_tournament(name, kind, alias), kind) for pk, name, kind, alias in members}
    day = days.today()
    results = Result.objects.filter(round=day.round_id, player__in=club.members.values("player"))
    found = results.annotate(unranked=UNRANKED).values_list("player", "score", "unranked")
    ended = [row for row in found if row[0] in named]
    ended.sort(key=lambda row: -row[1])
    people = [score for __, score, unranked in ended if not unranked]

    def rank(score: int, unranked: bool) -> int | None:
        return None if unranked or day.round.void else people.index(score) + 1

    return [
        Score(rank(score, unranked), pk, *named[pk], score)
        for place, (pk, score, unranked) in enumerate(ended)
        if place < SHOWN or (viewer and pk == viewer.pk)
    ]
