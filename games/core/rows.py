"""Models read by plain SQL, for the few queries that every duel makes.

The ORM takes several times longer to write such a query than the database takes to run it.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


class Select:
    """Each result is one instance for each alias, or None where an outer join found no row."""

    def __init__(self, **models: type[Model]) -> None:
        self._models = models

    def __call__(self, source: str, values: Sequence[Any], lock: str = "") -> list[list[Any]]:
        """`source` follows FROM. `lock` is an alias whose rows are held until commit."""
        connection = connections[DEFAULT_DB_ALIAS]
        if lock and connection.features.has_select_for_update:
            source += f" FOR NO KEY UPDATE OF {lock}"
        found = run(f"SELECT {self._names} FROM {source}", values)
        return [self._instances(list(row), connection) for row in found]

    @cached_property
    def _columns(self) -> list[Any]:
        models = self._models.items()
        return [f.get_col(alias) for alias, model in models for f in model._meta.concrete_fields]

    @cached_property
    def _names(self) -> str:
        return ", ".join(f'{column.alias}."{column.target.column}"' for column in self._columns)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        connection = connections[DEFAULT_DB_ALIAS]
        return [
            (place, column, convert)
            for place, column in enumerate(self._columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]

    def _instances(self, row: list[Any], connection: Any) -> list[Any]:
        for place, column, convert in self._converters:
            row[place] = convert(row[place], column, connection)
        instances = []
        for model in self._models.values():
            width = len(model._meta.concrete_fields)
            own, row = row[:width], row[width:]
            instances.append(None if own[0] is None else model.from_db(DEFAULT_DB_ALIAS, (), own))
        return instances


def marks(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def run(statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []
