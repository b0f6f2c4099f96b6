"""Opening a table, taking its other seat, and cancelling it."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games import players, rules
from games.core import rates
from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import invitations, seating, snapshot
from games.duels.deadlines import change
from games.duels.endings import end_duel
from games.duels.formats import format_of
from games.duels.locked import LockedDuel
from games.duels.saving import save
from games.duels.snapshot import Snapshot
from games.models import Duel, DuelState, NoticeKind, Outcome, Player, Run, RunState
from games.thinker import require_room

HIGHEST_MAXIMUM = 9999
DOUBLE_CLICK = timedelta(seconds=10)
LONGEST_WARNING = timedelta(hours=1)


def open_table(
    player: Player,
    *,
    max_rating: int | None = None,
    invite: str | None = None,
    rated: bool | None = None,
    friend: bool = False,
    quick: bool = False,
    once: str = "",
) -> Snapshot:
    """Open a table. Unless `rated` says, it is rated for a registered player but for a friend."""
    if max_rating is not None and not 0 <= max_rating <= HIGHEST_MAXIMUM:
        raise Refusal("invalid", _("The maximum rating is a whole number from 0 to 9999."))
    if friend and rated:
        raise Refusal("invalid", _("A table for a friend is never rated."))
    if refusal := seating.why_not_qualified(player, rated=bool(rated), max_rating=None):
        raise refusal
    if rated is None:
        rated = not (friend or player.is_guest or player.set_aside)
    rates.spend("tables", player.pk)
    with writing():
        player = players.lock(player)
        if twin := _opened_by_first_click(player, once):
            return twin
        if not seating.has_table_to_spare(player):
            raise Refusal("limit_reached", _("You already have 50 open tables."))
        locked = _new_table(
            player, quick, rated=rated, max_rating=max_rating, friend=friend, once=once
        )
        if invite is not None:
            invitations.extend(locked, invite)
        return save(locked)


def open_house_duel(player: Player, level: int, *, once: str = "") -> Snapshot:
    house = players.house(level)
    rates.spend("tables", player.pk)
    require_room()
    with writing():
        player = players.lock(player)
        if twin := _opened_by_first_click(player, once):
            return twin
        locked = _new_table(player, False, rated=False, house=level, once=once)
        _seat(locked, house, quick=False)
        # The house sends no notice, not even a warning.
        locked.update(locked.duel, warn_at=None)
        return save(locked)


def accept(duel_id: str, player: Player, *, quick: bool = False) -> Snapshot:
    def act(locked: LockedDuel) -> None:
        if len(locked.runs) == 2 and locked.runs[1].player_id == player.pk:
            return
        # Strength counts as it is at this moment, not as it was when the request began.
        taker = players.lock(player)
        if refusal := seating.why_not_sit(locked.snapshot(), taker):
            raise refusal
        _require_seat_to_spare(taker)
        opener, invited = locked.runs[0], locked.duel.invited
        _seat(locked, taker, quick)
        locked.notify(opener.player, NoticeKind.ACCEPTED, taker)
        if invited and invited != taker:
            locked.notify(invited, NoticeKind.SEAT_TAKEN, opener.player)
        if opener.state == RunState.DONE:
            locked.notify(taker, NoticeKind.YOUR_TURN, opener.player)

    return change(duel_id, act)


def cancel(duel_id: str, player: Player) -> Snapshot:
    def act(locked: LockedDuel) -> None:
        if locked.run_of(player).seat != 0 or not format_of(locked).can_cancel():
            raise Refusal("cannot_cancel")
        if locked.is_over:
            raise Refusal("duel_over")
        end_duel(locked, Outcome.CANCELLED)

    return change(duel_id, act)


def _opened_by_first_click(player: Player, once: str) -> Snapshot | None:
    if not once:
        return None
    twin = player.unfinished_runs.filter(
        seat=0, duel__once=once, duel__opened_at__gt=timezone.now() - DOUBLE_CLICK
    ).first()
    return snapshot.load(twin.duel_id) if twin else None


def _require_seat_to_spare(player: Player) -> None:
    if not seating.has_seat_to_spare(player):
        raise Refusal(
            "limit_reached",
            _("You already hold 5 seats that you have not started. Play or cancel one first."),
        )


def _new_table(opener: Player, quick: bool, **terms: object) -> LockedDuel:
    _require_seat_to_spare(opener)
    now = timezone.now()
    duel = Duel(seed=rules.new_seed(), opener=opener, seconds=settings.RUN_SECONDS, **terms)
    duel.opened_at, duel.expires_at = now, now + timedelta(seconds=settings.TABLE_SECONDS)
    duel.save(force_insert=True)
    locked = LockedDuel(
        duel, [Run.objects.create(duel=duel, seat=0, player=opener, quick=quick)], now
    )
    locked.update(duel, state=DuelState.OPEN)
    return locked


def _seat(locked: LockedDuel, player: Player, quick: bool) -> None:
    locked.runs.append(Run.objects.create(duel=locked.duel, seat=1, player=player, quick=quick))
    allowed = timedelta(seconds=settings.START_SECONDS)
    start_by = locked.now + allowed
    locked.update(
        locked.duel,
        state=DuelState.PLAYING,
        invited=None,
        seated_at=locked.now,
        start_by=start_by,
        warn_at=start_by - min(LONGEST_WARNING, allowed / 2),
    )
