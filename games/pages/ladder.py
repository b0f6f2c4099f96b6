"""A score among those of the computer's five levels on the same cards."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach.shapes import LevelScore
from games.house.levels import LEVELS, STRONGEST


class Rung(NamedTuple):
    name: str
    # None for the player's own rung.
    level: int | None
    # None while it is being computed.
    score: int | None
    # Of the highest score on the ladder.
    percent: int = 0
    beaten: bool = False


def rungs(score: int, par: list[LevelScore] | None) -> list[Rung]:
    """Highest first, and the player above a level with the same score."""
    if par is None:
        waiting = [Rung(level.name, level.number, None) for level in reversed(LEVELS.values())]
        return [*waiting, Rung(_("You"), None, score)]
    scores = [(None, score), *((level["level"], level["score"]) for level in reversed(par))]
    scores.sort(key=lambda rung: -rung[1])
    top = scores[0][1] or 1
    return [
        Rung(LEVELS[n].name if n else _("You"), n, made, round(100 * made / top), made < score)
        for n, made in scores
    ]


def sentence(score: int, par: list[LevelScore]) -> str:
    """Names the strongest level that was beaten or matched, and the next score to reach."""
    reached = [level for level in par if level["score"] <= score and score]
    above = [level for level in par if level["score"] > score]
    words = []
    if reached:
        best = max(reached, key=lambda level: level["level"])
        if best["score"] == score:
            text = _("You drew with %(name)s, at %(score)s.")
        elif best["level"] == STRONGEST.number and all(level["score"] < score for level in par):
            text = _("You beat all five levels, even %(name)s, %(mine)s to %(score)s!")
        else:
            text = _("You beat %(name)s, %(mine)s to %(score)s.")
        words.append(_filled(text, best, score))
    if above:
        nearest = min(above, key=lambda level: level["score"])
        first = _("The nearest level, %(name)s, made %(score)s.")
        words.append(_filled(_("%(name)s made %(score)s.") if reached else first, nearest, score))
    return " ".join(words)


def _filled(text: str, level: LevelScore, mine: int) -> str:
    return text % {"name": LEVELS[level["level"]].name, "score": level["score"], "mine": mine}
