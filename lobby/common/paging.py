"""Paging by key, newest first. A deep page costs what the first does, and new rows shift none."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal

T = TypeVar("T")

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class Page(NamedTuple, Generic[T]):
    items: list[T]
    # What to send as `after` for the next page, if there is one.
    next: str | None


def duel_ids(rows: QuerySet[Any], moment: str, duel: str, after: str, size: int) -> Page[str]:
    """A page of the field `duel`, in order of the field `moment`."""
    if after:
        ticks, last_duel = _read(r"([0-9]{1,17})-([A-Za-z0-9]{8})", after)
        last = _EPOCH + int(ticks) * _TICK
        rows = rows.filter(**{f"{moment}__lte": last})
        rows = rows.exclude(**{moment: last, f"{duel}__gte": last_duel})
    found = list(rows.order_by(f"-{moment}", f"-{duel}").values_list(moment, duel)[: size + 1])
    ids = [duel_id for __, duel_id in found[:size]]
    if len(found) <= size:
        return Page(ids, None)
    return Page(ids, f"{(found[size - 1][0] - _EPOCH) // _TICK}-{ids[-1]}")


def by_id(rows: QuerySet[Any], after: str, size: int) -> Page[Any]:
    if after:
        rows = rows.filter(pk__lt=int(*_read(r"([0-9]{1,18})", after)))
    found = list(rows.order_by("-pk")[: size + 1])
    return Page(found[:size], str(found[size - 1].pk) if len(found) > size else None)


def _read(pattern: str, after: str) -> tuple[str, ...]:
    if match := re.fullmatch(pattern, after):
        return match.groups()
    raise Refusal("invalid", _("That is not a page of this list. Start again from the first."))
