"""A duel's format decides when it ends and what follows."""

from games.duels.formats.base import Ending, Format
from games.duels.formats.entry import Entry
from games.duels.formats.house import AgainstHouse
from games.duels.formats.person import AgainstPerson
from games.duels.locked import LockedDuel

__all__ = ["Ending", "Format", "format_of"]


def format_of(locked: LockedDuel) -> Format:
    if locked.duel.round_id is not None:
        return Entry(locked)
    return AgainstPerson(locked) if locked.duel.house is None else AgainstHouse(locked)
