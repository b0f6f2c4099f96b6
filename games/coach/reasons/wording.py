"""A reason in a sentence or two. A blank is a cell, a line, or a fact as `phrases` words it."""

from django.utils.translation import gettext_lazy as _

from games.coach.reasons import phrases
from games.coach.reasons.kinds import Kind, Reason

SENTENCES = {
    Kind.POINTS: _(
        "On %(better)s this card earns %(better_points)s at once, by completing %(lines)s."
    ),
    Kind.LAST_CARD: _(
        "This is the last card, so only what it earns now counts: %(better_points)s on %(better)s."
    ),
    Kind.SET_UP: _(
        "There is no time for a whole star: only %(to_come)s. After %(better)s, one card can "
        "still complete %(at_once)s together, which %(worse)s rules out."
    ),
    Kind.CENTRE: _(
        "Keep the centre for last. Four lines cross there, and a card that completes several "
        "figures at once multiplies their points."
    ),
    Kind.FREE_CENTRE: _(
        "A card on %(better)s completes %(line)s and frees the centre. There is time to build "
        "the star around it, since %(to_come)s."
    ),
    Kind.STAR: _(
        "Build the star, the four lines through the centre: %(better)s is in it, and %(worse)s "
        "is not. After %(better)s it takes %(better_needs)s to close, and %(to_come)s."
    ),
    Kind.EARLY_CLOSE: _(
        "Closing now completes only %(worse_lines)s of the star and pays %(worse_points)s. "
        "After %(better)s it takes %(better_needs)s to close all four at once, and %(to_come)s."
    ),
    Kind.JOIN: _("On %(better)s this card makes %(set_size)s in %(line)s. %(same_rank)s."),
    Kind.OWN_LINE: _(
        "On %(better)s this card has %(line)s to itself, with room for its rank. %(same_rank)s."
    ),
    Kind.CROWDED_SET: _(
        "On %(worse)s this card takes a cell in %(line)s, where %(crowded_size)s could grow. "
        "%(set_outs)s."
    ),
    Kind.THIRD_RANK: _(
        "On %(worse)s this card is a third rank in %(line)s. That line can then make neither "
        "a full house nor four of a kind."
    ),
    Kind.FOURTH_RANK: _(
        "On %(worse)s this card leaves %(line)s with four different ranks. A line that ends "
        "with no figure pays nothing and does not multiply."
    ),
    Kind.BROKEN_SET: _(
        "On %(worse)s this card completes %(lines)s and pays %(worse_points)s. That breaks up "
        "the star, which loses %(paired_taken)s."
    ),
    Kind.TORN_STAR: _(
        "On %(worse)s this card completes %(lines)s and pays %(worse_points)s. The star then "
        "takes %(worse_needs)s to close, against %(better_needs)s after %(better)s."
    ),
    Kind.BIN: _(
        "This card matches nothing in %(line)s, so put it on %(better)s, outside the star. "
        "There is time: the star takes %(better_needs)s to close, and %(to_come)s."
    ),
    Kind.SWEEP: _(
        "Completing %(lines)s on %(better)s sweeps %(odd_taken)s out of the star. There is time "
        "to refill it: the star then takes %(better_needs)s to close, and %(to_come)s."
    ),
    Kind.READY_SWEEP: _(
        "After %(better)s, one more card completes %(line)s. That would sweep %(odd_in_line)s "
        "out of the star."
    ),
    Kind.NO_PAIR: _(
        "Closing now pays %(worse_points)s, because there is no pair in %(lines)s. "
        "%(paying_more)s, and %(to_come)s."
    ),
    Kind.WAIT: _(
        "Closing now pays %(worse_points)s, and the centre can wait for better. "
        "%(paying_more)s, and %(to_come)s."
    ),
    Kind.CLOSE: _(
        "Close now: the centre pays %(better_points)s. %(paying_more)s, and %(to_come)s."
    ),
    Kind.NEXT_STAR: _(
        "Close now: the centre pays %(better_points)s. A new star takes %(better_needs)s, "
        "and only %(to_come)s."
    ),
    Kind.NO_TIME: _(
        "After %(worse)s the star takes %(worse_needs)s to close, but only %(to_come)s. "
        "After %(better)s it can still be finished."
    ),
    Kind.OUT_OF_REACH: _(
        "No line through %(worse)s can be completed, since only %(to_come)s. On %(better)s "
        "this card can still count in %(line)s."
    ),
    Kind.OUTER_FIRST: _(
        "Take %(better_points)s on %(better)s first, by completing %(lines)s. The star then "
        "takes %(better_needs)s to close, and %(to_come)s."
    ),
    Kind.SOONER: _(
        "After %(better)s it takes only %(within)s to complete %(lines)s together. "
        "After %(worse)s it takes more."
    ),
    Kind.NEXT_CARD: _(
        "After %(better)s the next card can earn %(better_next)s on average, against "
        "%(worse_next)s after %(worse)s."
    ),
    Kind.KEEP_SET: _(
        "After %(better)s there is %(set_size)s in %(line)s. After %(worse)s the star has no "
        "set as large."
    ),
    Kind.PREFERENCE: _("The computer prefers %(better)s."),
}


def worded(reason: Reason) -> str:
    names = [phrases.line_name(line) for line in reason.lines]
    blanks = {
        "better": reason.better,
        "worse": reason.worse,
        "line": names[0] if names else "",
        "lines": phrases.listed(names),
        **phrases.clauses(reason.facts),
    }
    return str(SENTENCES[reason.kind]) % blanks
