"""A duel in a few words, for headings and for links that unfurl. Takes the duel as seen."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.names import DELETED, shown
from games.duels.shapes import Duel, Run


def title(duel: Duel) -> str:
    if len(duel["runs"]) == 2:
        return versus(*duel["runs"])
    text = _("%(name)s’s run") if duel["round"] else _("%(name)s’s table")
    return text % {"name": duel["runs"][0]["player"]}


def versus(first: Run, second: Run) -> str:
    names = {"first": shown(first["player"]), "second": shown(second["player"])}
    return _("%(first)s vs %(second)s") % names


def description(duel: Duel) -> str:
    if duel["round"] and duel["state"] != "over":
        return _("One deal for everyone, and one attempt each.")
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
    if duel["round"]:
        return _entry_outcome(duel)
    if duel["outcome"] == "void" and any(run["state"] != "waiting" for run in duel["runs"]):
        if not any(run["placed"] for run in duel["runs"]):
            return _("No result: no card was placed")
        if any(run["player"].startswith(DELETED) for run in duel["runs"] if run["placed"]):
            return _("No result: a player’s account is gone")
        # The one who did play was banned, and nobody forfeits to them.
        return _("No result: a player was banned")
    outcomes = {
        "win": _("%(name)s wins"),
        "forfeit": _("%(name)s wins by forfeit"),
        "draw": _("A draw"),
        "void": _("No result: neither player started"),
        "cancelled": _("This table was cancelled"),
        "expired": _("This table expired with no opponent"),
    }
    return outcomes[duel["outcome"] or ""] % {"name": shown(duel["winner"] or "")}


def _entry_outcome(duel: Duel) -> str:
    [run] = duel["runs"]
    if run["state"] == "waiting" and run["active"]:
        return _("The deal closed before this run was started")
    if duel["outcome"] == "void":
        return _("No card was placed")
    if (score := run["score"]) is None:
        return _("%(name)s has played") % {"name": run["player"]}
    text = ngettext("%(name)s scored %(score)s point", "%(name)s scored %(score)s points", score)
    return text % {"name": run["player"], "score": score}
