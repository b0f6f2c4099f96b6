"""Every reason for saying no: its code, its HTTP status and what the player reads."""

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

REASONS = {
    "invalid": (400, _("That request is not valid.")),
    "unauthorized": (401, _("Sign in, or send a valid token.")),
    "forbidden": (403, _("That is not allowed.")),
    "not_found": (404, _("There is nothing at this address.")),
    "name_taken": (409, _("That name is taken.")),
    "too_strong": (403, _("Your rating is above this table's maximum.")),
    "registered_only": (403, _("Rated tables are for registered players.")),
    "own_table": (409, _("You cannot play against yourself.")),
    "seat_taken": (409, _("Someone else has taken the seat.")),
    "not_invited": (403, _("You are not invited to this table.")),
    "blocked": (403, _("You cannot invite this player.")),
    "not_seated": (403, _("You have no seat at this table.")),
    "not_started": (409, _("Your run has not started.")),
    "run_over": (409, _("Your run is over.")),
    "duel_over": (409, _("This duel is over.")),
    "cell_taken": (409, _("That cell already holds a card.")),
    "out_of_order": (409, _("That is not the card to place now.")),
    "cannot_cancel": (
        409,
        _("Only the opener can cancel, before a person accepts and before any card is shown."),
    ),
    "not_over": (409, _("This duel is not over yet.")),
    "no_opponent": (409, _("Nobody has taken the other seat.")),
    "sealed": (403, _("This stays sealed until everyone has played this deal.")),
    "limit_reached": (409, _("You have reached a limit.")),
    "rate_limited": (429, _("Too many requests. Wait a moment, then try again.")),
    "unavailable": (503, _("The server cannot answer right now. Try again in a moment.")),
}


class Refusal(Exception):
    """A request that is turned down, having changed nothing.

    `text` is an untranslated message marked with `gettext_noop`, and `details` fill its blanks.
    It is translated when read, since sockets raise it far from the reader's language.
    """

    def __init__(
        self,
        code: str,
        text: str | None = None,
        *,
        status: int | None = None,
        retry_after: int | None = None,
        **details: object,
    ) -> None:
        super().__init__(code)
        usual_status, usual_text = REASONS[code]
        self.code = code
        self.status = status or usual_status
        self.retry_after = retry_after
        self._text = text or usual_text
        self._details = details

    @property
    def message(self) -> str:
        return gettext(self._text) % self._details

    @classmethod
    def worded(cls, code: str, message: str) -> "Refusal":
        """A refusal whose message is already in the reader's language."""
        return cls(code, "%(message)s", message=message)
