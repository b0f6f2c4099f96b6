"""Where the calling of a round stands, as a value. `games.rounds.calling` moves it on."""

from typing import NamedTuple

from games.models import Round


class Call(NamedTuple):
    # Counts the changes, so that two readings can be put in order.
    version: int
    # How many cards have been called, and how many of those calls have ended.
    called: int
    ended: int
    seconds: int
    # In seconds since the epoch. None in a pause.
    ends_at: float | None

    @property
    def n(self) -> int:
        """The number of the last card called."""
        return self.called - 1

    @property
    def is_open(self) -> bool:
        return self.ended < self.called

    @property
    def is_paused(self) -> bool:
        return self.is_open and self.ends_at is None

    def ms_left(self, now: float) -> int:
        """A pause gives the card its whole time again."""
        if self.ends_at is None:
            return self.seconds * 1000 if self.is_open else 0
        return max(0, int((self.ends_at - now) * 1000))


def call_of(round_: Round | None) -> Call | None:
    """None unless it is a called round."""
    if round_ is None or round_.card_seconds is None:
        return None
    ends_at = round_.call_ends_at.timestamp() if round_.call_ends_at else None
    return Call(
        round_.call_version, round_.cards_called, round_.calls_ended, round_.card_seconds, ends_at
    )
