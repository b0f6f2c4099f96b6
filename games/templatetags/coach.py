"""`{% debrief_advice duel debrief as advice %}`: the coach's words on the viewer's own run."""

from django import template

from games import rules
from games.coach.advice import Advice, advice, retry_of
from games.coach.shapes import Debrief
from games.duels.shapes import Duel

register = template.Library()


@register.simple_tag
def debrief_advice(duel: Duel, debrief: Debrief) -> Advice:
    seat = duel["my_seat"]
    assert seat is not None
    moves = duel["runs"][seat]["moves"] or []
    run = rules.Run(tuple(move["card"] for move in moves)).play(move["cell"] for move in moves)
    retry = retry_of(duel["id"], seat) if debrief["can_retry"] else None
    return advice(run, debrief["moves"], retry)
