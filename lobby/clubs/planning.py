"""Weekly plans, and the tournaments that come from them."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games.core import rates
from games.core.refusals import Refusal
from games.models import Player
from lobby.clubs import dates, words
from lobby.clubs.changes import organising
from lobby.clubs.models import Club, Plan, Skip
from lobby.tournaments import amending, changes, creating, schedule
from lobby.tournaments.models import OWN_TIME, UNFINISHED, Ending, State, Tournament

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
        if plan_id is not None and any(getattr(plan, name) != terms[name] for name in terms):
            plan.revision += 1
            _change_weekday(plan, terms["weekday"])
        for field, value in terms.items():
            setattr(plan, field, value)
        plan.save()
        _amend_open_tournaments(plan)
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
        skipped = coming_date(plan, day)
        if skipped.started_early:
            raise Refusal("invalid", _("That tournament has already started."))
        plan.skips.get_or_create(day=skipped.day)
        call_off(plan.tournaments.filter(day=skipped.day))


def restore(slug: str, organiser: Player, plan_id: int, day: str) -> None:
    """A tournament that was cancelled before its first round comes back, with its entrants."""
    with organising(slug, organiser) as club:
        plan = find(club, plan_id)
        restored = coming_date(plan, day)
        rates.spend("tournaments", organiser.pk)
        plan.skips.filter(day=restored.day).delete()
        if restored.tournament and restored.tournament.state == State.CANCELLED:
            with changes.changing(restored.tournament.id) as tournament:
                if schedule.has_begun(tournament):
                    # Another takes its place in the calendars, where it must look newer.
                    tournament.day = None
                    plan.revision += tournament.revision
                    plan.save(update_fields=["revision"])
                else:
                    amending.reopen(tournament, _terms(plan, restored))
        open_next(plan)


def coming_date(plan: Plan, day: str) -> dates.Date:
    for one in dates.coming(plan):
        if one.day.isoformat() == day:
            return one
    raise Refusal("invalid", _("That is not one of this tournament’s dates to come."))


def find(club: Club, plan_id: int) -> Plan:
    if plan := club.plans.filter(pk=plan_id).first():
        return plan
    raise Refusal("not_found", _("That weekly tournament has been stopped."))


def date_to_open(plan: Plan) -> dates.Date | None:
    """Never a date that has passed. Next week's waits for this week's to end or, since one in
    own time may last until then, to open."""
    for one in dates.coming(plan, 2):
        if one.is_free and one.starts_at <= timezone.now() + OPENS_BEFORE:
            earlier = plan.tournaments.filter(state__in=UNFINISHED, starts_at__lt=one.starts_at)
            earlier = earlier.exclude(pace=OWN_TIME, state=State.PLAYING)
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
    """Cancel those that have not started."""
    for tournament_id in tournaments.order_by("pk").values_list("pk", flat=True):
        with changes.changing(tournament_id) as tournament:
            if tournament.state == State.UPCOMING:
                schedule.end(tournament, Ending.CANCELLED)


def _change_weekday(plan: Plan, weekday: int) -> None:
    """A week that was skipped, or played ahead of its date, stays so."""
    if weekday == plan.weekday:
        return
    gone = [one for one in dates.coming(plan) if one.skipped or one.started_early]
    skips = [skip.day for skip in plan.skips.all() if skip.day.weekday() == plan.weekday]
    skipped = {*skips, *(one.day for one in gone if one.skipped)}
    plan.skips.all().delete()
    Skip.objects.bulk_create(
        Skip(plan=plan, day=dates.in_same_week(day, weekday)) for day in skipped
    )
    for one in gone:
        day = dates.in_same_week(one.day, weekday)
        if one.tournament and not plan.tournaments.filter(day=day).exists():
            plan.tournaments.filter(day=one.day).update(day=day)


def _amend_open_tournaments(plan: Plan) -> None:
    """Each keeps its date if the plan still has it, and otherwise takes the first free one."""
    waiting = plan.tournaments.filter(state=State.UPCOMING, starts_at__gt=timezone.now())
    for tournament_id in waiting.order_by("day").values_list("pk", flat=True):
        with changes.changing(tournament_id) as tournament:
            if tournament.state != State.UPCOMING:
                continue
            coming = dates.coming(plan)
            own = [one for one in coming if one.day == tournament.day]
            if found := own or [one for one in coming if one.is_free]:
                tournament.day = found[0].day
                amending.amend(tournament, _terms(plan, found[0]))
            else:
                schedule.end(tournament, Ending.CANCELLED)


def _terms(plan: Plan, on: dates.Date) -> amending.Terms:
    return amending.Terms(plan.name, on.starts_at, plan.rounds, plan.members_only, plan.pacing)
