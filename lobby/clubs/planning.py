"""Weekly plans, and the tournaments that come from them."""

from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games.core import rates
from games.core.refusals import Refusal
from games.models import Player
from lobby.clubs import dates, words
from lobby.clubs.changes import organising
from lobby.clubs.models import Club, Plan
from lobby.tournaments import changes, creating, personal_data, schedule
from lobby.tournaments.models import UNFINISHED, Ending, State, Tournament

MOST_PLANS = 7
OPENS_BEFORE = timedelta(days=7)


def save(slug: str, organiser: Player, plan_id: int | None, **terms: Any) -> Plan:
    """Make a plan or change one. `terms` are the fields of `Plan`."""
    terms["name"] = words.clean_name(terms["name"])
    creating.check_terms(Plan(**terms), terms["rounds"])
    with organising(slug, organiser) as club:
        if plan_id is None and club.plans.count() >= MOST_PLANS:
            text = _("A club has at most %(most)s weekly tournaments.")
            raise Refusal("limit_reached", text, most=MOST_PLANS)
        rates.spend("tournaments", organiser.pk)
        plan = Plan(club=club) if plan_id is None else find(club, plan_id)
        for field, value in terms.items():
            setattr(plan, field, value)
        plan.save()
        _bring_in_line(plan)
        open_next(plan)
    return plan


def stop(slug: str, organiser: Player, plan_id: int) -> None:
    with organising(slug, organiser) as club:
        for plan in club.plans.filter(pk=plan_id):
            call_off(plan.tournaments.filter(state=State.UPCOMING))
            plan.delete()


def skip(slug: str, organiser: Player, plan_id: int, day: str) -> None:
    with organising(slug, organiser) as club:
        plan = find(club, plan_id)
        skipped = _coming_day(plan, day)
        made = plan.tournaments.filter(day=skipped)
        if made.filter(state__in=(State.PLAYING, State.OVER)).exists():
            raise Refusal("invalid", _("That tournament has already started."))
        plan.skips.get_or_create(day=skipped)
        call_off(made)


def restore(slug: str, organiser: Player, plan_id: int, day: str) -> None:
    with organising(slug, organiser) as club:
        plan = find(club, plan_id)
        restored = _coming_day(plan, day)
        rates.spend("tournaments", organiser.pk)
        plan.skips.filter(day=restored).delete()
        plan.tournaments.filter(day=restored, state=State.CANCELLED).update(day=None)
        open_next(plan)


def find(club: Club, plan_id: int) -> Plan:
    if plan := club.plans.filter(pk=plan_id).first():
        return plan
    raise Refusal("not_found", _("That weekly tournament has been stopped."))


def date_to_open(plan: Plan) -> dates.Date | None:
    """Never a date that has passed. Next week's waits for this week's to end."""
    for one in dates.coming(plan, 2):
        if not (one.skipped or one.tournament) and one.starts_at <= timezone.now() + OPENS_BEFORE:
            earlier = plan.tournaments.filter(state__in=UNFINISHED, starts_at__lt=one.starts_at)
            return None if earlier.exists() or not plan.club.organisers.exists() else one
    return None


def open_next(plan: Plan) -> None:
    """Create the tournament that is due, if one is. The club must be locked."""
    if (due := date_to_open(plan)) and (organiser := plan.club.organisers.first()):
        creating.store(
            Tournament(
                creator=organiser.player,
                name=plan.name,
                club=plan.club,
                members_only=plan.members_only,
                round_count=plan.rounds,
                starts_at=due.starts_at,
                plan=plan,
                day=due.day,
                **plan.pacing,
            )
        )


def call_off(tournaments: QuerySet[Tournament]) -> None:
    """Cancel those that have not started, and free their dates."""
    for tournament_id in tournaments.order_by("pk").values_list("pk", flat=True):
        with changes.changing(tournament_id) as tournament:
            _call_off(tournament)


def _call_off(tournament: Tournament) -> None:
    if tournament.state == State.UPCOMING:
        tournament.day = None
        schedule.end(tournament, Ending.CANCELLED)


def _bring_in_line(plan: Plan) -> None:
    """An open tournament keeps its entrants, unless its day or its number of rounds changes."""
    starts = {one.day: one.starts_at for one in dates.coming(plan, 2)}
    waiting = plan.tournaments.filter(state=State.UPCOMING, starts_at__gt=timezone.now())
    for tournament_id in waiting.values_list("pk", flat=True):
        with changes.changing(tournament_id) as tournament:
            starts_at = starts.get(tournament.day) if tournament.day else None
            if starts_at is None or tournament.round_count != plan.rounds:
                _call_off(tournament)
            elif tournament.state == State.UPCOMING:
                personal_data.rename(tournament, plan.name)
                tournament.announced &= starts_at == tournament.starts_at
                tournament.starts_at, tournament.pause_seconds = starts_at, plan.pause_seconds
                tournament.members_only = plan.members_only
                schedule.plan_next_round(tournament, starts_at)


def _coming_day(plan: Plan, day: str) -> date:
    for one in dates.coming(plan):
        if one.day.isoformat() == day:
            return one.day
    raise Refusal("invalid", _("That is not one of this tournament’s dates to come."))
