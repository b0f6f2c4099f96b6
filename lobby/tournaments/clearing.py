"""Clearing away a challenge that has ended with no card placed."""

from datetime import timedelta

from django.utils import timezone

from games import runtime
from games.core.storage import writing
from games.models import Duel, Job, Notice, Round, Run
from games.players.news import PLAYERS
from lobby.tournaments.models import Tournament

# Whoever has just closed it still finds its page.
AFTER = timedelta(minutes=1)


def plan(challenge: Tournament) -> None:
    runtime.enqueue(clear_away, challenge.id, at=timezone.now() + AFTER)


@runtime.task("clear_challenge", runtime.Queue("challenges"))
def clear_away(job: Job) -> None:
    with writing():
        challenge = Tournament.objects.filter(pk=job.key).first()
        if challenge is None:
            return
        rounds = Round.objects.filter(pk__in=[*challenge.rounds.values_list("round", flat=True)])
        if Run.objects.filter(duel__round__in=rounds, placed__gt=0).exists():
            return
        told = list(challenge.entrants.values_list("player", flat=True))
        Notice.objects.filter(player__in=told, link=challenge.get_absolute_url()).delete()
        PLAYERS.announce(*told)
        challenge.delete()
        Duel.objects.filter(round__in=rounds).delete()
        rounds.delete()
