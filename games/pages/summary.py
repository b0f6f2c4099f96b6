"""A duel in a few words, for headings and for links that unfurl. Takes the duel as seen."""

from django.utils.translation import gettext as _

from games.duels.shapes import Duel


def title(duel: Duel) -> str:
    names = [run["player"] for run in duel["runs"]]
    if len(names) == 1:
        return _("%(name)s’s table") % {"name": names[0]}
    return _("%(first)s vs %(second)s") % {"first": names[0], "second": names[1]}


def description(duel: Duel) -> str:
    if duel["state"] == "open":
        return _("A seat is free. The same 50 cards for both players: the higher score wins.")
    if duel["state"] == "playing":
        return _("This duel is being played. Come and watch.")
    if duel["outcome"] in ("win", "draw"):
        high, low = sorted((run["score"] or 0 for run in duel["runs"]), reverse=True)
        return f"{_outcome(duel)}, {high}–{low}"
    return _outcome(duel)


def verdict(duel: Duel) -> str:
    """The result as this viewer would say it, or nothing while the duel is undecided."""
    if duel["state"] != "over":
        return ""
    if duel["my_seat"] is None or duel["my_seat"] != duel["winner_seat"]:
        return _outcome(duel)
    return _("You win by forfeit") if duel["outcome"] == "forfeit" else _("You win!")


def _outcome(duel: Duel) -> str:
    outcomes = {
        "win": _("%(name)s wins"),
        "forfeit": _("%(name)s wins by forfeit"),
        "draw": _("A draw"),
        "void": _("No result: neither player started"),
        "played": _("Played"),
        "cancelled": _("This table was cancelled"),
        "expired": _("This table expired with no opponent"),
    }
    return outcomes[duel["outcome"] or ""] % {"name": duel["winner"]}
