"""Queries that are written with the ORM, and turned into SQL only once.

For the few that every page makes, the ORM takes several times longer to write the SQL than the
database takes to run it.
"""

from collections.abc import Callable
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, QuerySet, Value
from django.db.models.expressions import ExpressionList

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that returns a queryset into one that returns its rows.

    `build` runs once, with blanks for arguments. So it must only pass them on to the ORM, and must
    read nothing else that changes, such as the time. An argument is an id, a text, a number, a
    date or, for `__in`, a list. None, True and False are passed as they are, and may be tested.
    """

    @lru_cache(maxsize=256)
    def prepare(vendor: str, shapes: tuple[Any, ...]) -> _Statement:
        places = count()

        def blank(shape: Any) -> Any:
            if isinstance(shape, tuple):
                return ExpressionList(*map(blank, shape)) if shape else []
            return _Blank(next(places), shape) if isinstance(shape, Field) else shape

        return _Statement(build(*map(blank, shapes)))  # type: ignore[call-arg]

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        values: list[Any] = []
        shapes = tuple(_shape(argument, values) for argument in arguments)
        return prepare(connections[DEFAULT_DB_ALIAS].vendor, shapes).rows(values)

    return run  # type: ignore[return-value]


_fields: dict[type, Any] = {}


def _shape(argument: Any, values: list[Any]) -> Any:
    """What the SQL depends on. The rest is added to `values`."""
    if argument is None or isinstance(argument, bool):
        return argument
    if isinstance(argument, list):
        return tuple(_shape(item, values) for item in argument)
    values.append(argument)
    if type(argument) not in _fields:
        _fields[type(argument)] = Value(argument).output_field
    return _fields[type(argument)]


class _Blank(Value):
    def __str__(self) -> str:
        raise TypeError("a compiled query cannot read its argument, only pass it on")

    def as_sql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return "%s", [self]

    as_sqlite = as_sql


class _Statement:
    def __init__(self, queryset: Any) -> None:
        self._queryset = queryset
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self._parameters = compiler.as_sql()
        except EmptyResultSet:
            self._sql = None
            return
        columns = [column[0] for column in compiler.select[: compiler.col_count]]
        converters = compiler.get_converters(columns)
        compiler.get_converters = lambda columns: converters

    def rows(self, values: list[Any]) -> list[Any]:
        if self._sql is None:
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.output_field.get_db_prep_value(values[each.value], connection)
            if isinstance(each, _Blank)
            else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            found = [row[: self._compiler.col_count] for row in cursor.fetchall()]
        return self._built(found, connection) if found else []

    def _built(self, found: list[Any], connection: Any) -> list[Any]:
        """Django still builds the rows, through copies for this call alone."""
        compiler, query = copy(self._compiler), copy(self._queryset.query)
        compiler.connection = connection
        compiler.execute_sql = lambda *args, **options: [found]
        query.get_compiler = lambda *args, **options: compiler
        queryset = type(self._queryset)(query.model, query)
        queryset._fields = self._queryset._fields
        return list(self._queryset._iterable_class(queryset))
