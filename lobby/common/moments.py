"""A moment as HTML. static/js/common/moments.js rewrites it in the reader's time zone."""

from datetime import UTC, datetime

from django.utils.formats import date_format
from django.utils.html import format_html

_FORMATS = {
    "month": "YEAR_MONTH_FORMAT",
    "date": "DATE_FORMAT",
    "time": "TIME_FORMAT",
    "both": "DATETIME_FORMAT",
}


def moment(value: datetime | str | None, style: str = "both") -> str:
    """`style` is a key of `_FORMATS`. The API's shapes give their moments as ISO text."""
    if not value:
        return ""
    utc = (datetime.fromisoformat(value) if isinstance(value, str) else value).astimezone(UTC)
    text = date_format(utc, _FORMATS[style])
    return format_html(
        '<local-time data-style="{}"><time datetime="{}">{}</time></local-time>',
        style,
        utc.isoformat(timespec="seconds"),
        f"{text} UTC" if style in ("time", "both") else text,
    )
