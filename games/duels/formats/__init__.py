"""A duel's format decides when it ends and what follows."""

from games.duels.formats.base import Ending, Format
from games.duels.formats.entry import Entry
from games.duels.formats.house import AgainstHouse
from games.duels.formats.person import AgainstPerson
from games.duels.table import Table

__all__ = ["Ending", "Format", "format_of"]


def format_of(table: Table) -> Format:
    if table.duel.round_id is not None:
        return Entry(table)
    return AgainstPerson(table) if table.duel.house is None else AgainstHouse(table)
