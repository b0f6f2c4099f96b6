"""Who came first on a day, in a sentence."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.rounds.standings import Standing
from lobby.daily.attempts import Attempt

MOST_NAMES = 3


def sentence(attempt: Attempt, top_rows: list[Standing]) -> str:
    """Somebody has a rank in this day's standings."""
    score = max(attempt.scores.counts)
    count = attempt.scores.counts[score]
    names = [row.player.name for row in top_rows if row.rank == 1]
    if attempt.standing and attempt.standing.rank == 1:
        if count == 1:
            text = _("You came first, with %(score)s points.")
        else:
            text = _("You shared first place, with %(score)s points.")
    elif len(names) < count or count > MOST_NAMES:
        text = _("The best score was %(score)s points.")
    elif count == 1:
        text = _("%(name)s came first, with %(score)s points.")
    else:
        text = _("%(name)s shared first place, with %(score)s points.")
    return text % {"name": get_text_list([*names], _("and")), "score": score}
