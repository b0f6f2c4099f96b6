import io

from django.core.management import call_command

from games.coach.judging import runs_judged
from games.house.fair_play import STAKES
from games.models import Debrief, Run
from games.runtime import jobs
from lobby.fair_play.watching import FAIR_PLAY
from tests.support.bots import TOP_ROW
from tests.support.rounds import open_round, played


def work():
    while job := jobs.claim(FAIR_PLAY):
        jobs.tasks[job.task].do(job)
        job.delete()


def judge(duel_id, player, bet=0, choices=()):
    """Store what the judges found. `bet` is the logarithm of what each stake returned."""
    run = Run.objects.get(duel=duel_id, player=player)
    fields = {"moves": [], "card_luck": [], "bets": [bet] * len(STAKES), "choices": list(choices)}
    Debrief.objects.create(run=run, **fields)
    Run.objects.filter(pk=run.pk).update(luck=0)
    runs_judged.send(Run, runs=[run.pk])
    work()


def entry(clock, player, bet, days=1):
    """A judged entry in a round that is still sealed."""
    clock.advance(seconds=1)
    duel = played(open_round(days=days), player, TOP_ROW[:5])
    judge(duel.id, player, bet)
    return duel.id


def midnight(clock):
    clock.advance(days=1)
    work()


def cheat(*arguments):
    call_command("cheat", *arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def told(player):
    return list(player.notices.filter(duel=None).order_by("pk").values_list("kind", flat=True))


def fresh(player):
    return type(player).objects.get(pk=player.pk)
