"""Reading a JSON object that a client sent."""

from typing import Any

import orjson
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal

Json = dict[str, Any]


def parse_object(text: str | bytes) -> Json:
    try:
        message: Any = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise Refusal("invalid", _("That is not valid JSON.")) from None
    if not isinstance(message, dict):
        raise Refusal("invalid", _("Send a JSON object."))
    return message
