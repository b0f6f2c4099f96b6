"""A CSV that a spreadsheet opens rightly with a double click, in the reader's language."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

Cell = str | int | float | None

_MONTHS = (
    "jan(uary|v|vier)?|feb(ruary)?|f[eé]v(r|rier)?|mar(ch|s)?|apr(il)?|avr(il)?|ma[yi]|june?|juin"
    "|july?|juil(let)?|aug(ust)?|ao[uû]t|sep(t|tember|tembre)?|oct(ober|obre)?|nov(ember|embre)?"
    "|d[eé]c(ember|embre)?"
)
_DATE = re.compile(rf"({_MONTHS})[ -]?[0-9][0-9 -]*", re.IGNORECASE)


def response(filename: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    """In the active language: one with a decimal comma, such as French, wants semicolons."""
    decimal = get_format("DECIMAL_SEPARATOR")
    answer = HttpResponse(content_type="text/csv; charset=utf-8")
    answer["Content-Disposition"] = content_disposition_header(True, filename) or ""
    # Without this mark, Excel reads accents in a local code page.
    answer.write("\N{ZERO WIDTH NO-BREAK SPACE}")
    writer = csv.writer(answer, delimiter=";" if decimal == "," else ",")
    writer.writerows([_written(cell, decimal) for cell in row] for row in rows)
    return answer


def _written(cell: Cell, decimal: str) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return f"'{cell}" if _could_be_read_as_a_value(cell) else cell
    return str(cell).removesuffix(".0").replace(".", decimal)


def _could_be_read_as_a_value(text: str) -> bool:
    """A formula, a number such as 007 or 1e5, a date such as mars-12, or a truth value."""
    if not text:
        return False
    is_truth = text.casefold() in ("true", "false", "vrai", "faux")
    return is_truth or not (text[0].isalpha() or text[0] == "_") or bool(_DATE.fullmatch(text))
