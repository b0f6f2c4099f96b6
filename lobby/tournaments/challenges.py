"""A challenge: a tournament in own time that anyone starts with one press, and shares as a link."""

from django.conf import settings
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games import players
from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Block, Duel, NoticeKind, Player, Round
from lobby.tournaments import creating, organising, personal_data, telling
from lobby.tournaments.changes import changing, require_open
from lobby.tournaments.models import OWN_TIME, Entrant, Tournament
from lobby.tournaments.paces.own_time import OwnTime

MOST_DEALS = 7


def create(maker: Player, deals: int = 1, name: str | None = None) -> Tournament:
    """It has started, and its maker is entered."""
    _check_deals(deals)
    name = _usual_name() if name is None else creating.clean_name(name)
    made = Tournament(creator=maker, name=name, round_count=deals, pace=OWN_TIME, challenge=True)
    with writing():
        with changing(creating.store_within_limits(made).id) as challenge:
            OwnTime(challenge).start()
            challenge.entrants.create(player=maker)
        return challenge


def again(challenge_id: str, player: Player) -> Tournament:
    """The next challenge for the same people. Whoever presses second gets the same one."""
    with writing():
        # A player is locked before a tournament, as when an account is closed.
        players.lock(player)
        with changing(challenge_id) as last:
            field = list(last.field.order_by("pk"))
            if not last.challenge or player.pk not in {one.player_id for one in field}:
                raise Refusal("forbidden", _("Only a player of this challenge can start the next."))
            return following(last) or _start_next(last, player, field)


def following(challenge: Tournament) -> Tournament | None:
    return Tournament.objects.filter(previous=challenge).first()


def amend(challenge_id: str, maker: Player, *, deals: int | None, name: str | None) -> None:
    with changing(challenge_id) as challenge:
        organising.require_organiser(challenge, maker)
        require_open(challenge)
        if not challenge.challenge:
            raise Refusal("not_found", _("There is no such tournament."))
        if name is not None:
            personal_data.rename(challenge, creating.clean_name(name))
        if deals is not None and deals != challenge.round_count:
            _set_deals(challenge, deals)


def deals_on_offer(challenge: Tournament) -> range:
    """Its maker chooses until someone else has taken a deal, and takes none of their own back."""
    taken = Duel.objects.filter(round__in=challenge.rounds.values("round"))
    openers = list(taken.values_list("opener", flat=True)[: MOST_DEALS + 1])
    if challenge.is_closed or set(openers) - {challenge.creator_id}:
        return range(0)
    return range(max(1, len(openers)), MOST_DEALS + 1)


def _set_deals(challenge: Tournament, deals: int) -> None:
    _check_deals(deals)
    if deals not in deals_on_offer(challenge):
        raise Refusal("invalid", _("It is too late for that number of deals: play has begun."))
    spare = challenge.rounds.filter(number__gt=deals).values_list("round", flat=True)
    Round.objects.filter(pk__in=list(spare)).delete()
    pace = OwnTime(challenge)
    for number in range(challenge.round_count + 1, deals + 1):
        pace.add_round(number)
    pace.open_rounds()
    challenge.round_count = deals


def _start_next(last: Tournament, maker: Player, field: list[Entrant]) -> Tournament:
    """Someone who let the last one go by is not called again, nor who has blocked its maker."""
    blockers = set(Block.objects.filter(blocked=maker).values_list("blocker", flat=True))
    others = [
        one
        for one in field
        if one.player_id not in {maker.pk, *blockers} and (one.rounds_dealt or not last.is_closed)
    ]
    with changing(create(maker, last.round_count).id) as challenge:
        challenge.previous = last
        challenge.entrants.update(alias=next(e.alias for e in field if e.player_id == maker.pk))
        Entrant.objects.bulk_create(
            Entrant(tournament=challenge, player_id=one.player_id, alias=one.alias)
            for one in others
        )
        telling.tell(challenge, NoticeKind.CHALLENGED, [one.player_id for one in others])
    return challenge


def _check_deals(deals: int) -> None:
    if not 1 <= deals <= MOST_DEALS:
        raise Refusal("invalid", _("A challenge has 1 to 7 deals."))


def _usual_name() -> str:
    today = timezone.localdate(timezone=settings.SITE_TIME_ZONE)
    return gettext("Challenge of %(day)s") % {"day": formats.date_format(today, "MONTH_DAY_FORMAT")}
