"""A guest's tournaments, when they sign in to an account. Their entries have already moved."""

from games.duels import merging
from games.models import Player
from games.rounds import entries
from lobby.tournaments import scoring
from lobby.tournaments.changes import changing
from lobby.tournaments.models import Entrant, RoundScore, RoundState, Status, Tournament
from lobby.tournaments.paces import pace_of

LINKS = "tournaments.Entrant.player", "tournaments.Tournament.creator"


def bring(guest: Player, account: Player) -> None:
    entered = guest.entrants.values_list("tournament", flat=True)
    for tournament_id in sorted(
        {*entered, *guest.tournaments_created.values_list("pk", flat=True)}
    ):
        with changing(tournament_id) as tournament:
            if tournament.creator_id == guest.pk:
                tournament.creator = account
            if (theirs := tournament.entrants.filter(player=guest).first()) is None:
                continue
            if own := tournament.entrants.filter(player=account).first():
                _join(tournament, theirs, own)
                pace_of(tournament).recount()
                continue
            theirs.player, theirs.alias = account, theirs.alias if account.is_guest else ""
            theirs.save()
            if guest.opened.filter(round__in=tournament.rounds.values("round")).exists():
                # Another process dealt a round before the tournament was locked.
                merging.move_duels(guest, account)
            pace_of(tournament).recount()


def _join(tournament: Tournament, theirs: Entrant, own: Entrant) -> None:
    """Both had entered. Final standings keep both lines, and others lose the guest's."""
    if Status.REMOVED in (theirs.status, own.status) and not tournament.is_finished:
        # Signing in is no way back in.
        own.status = Status.REMOVED
        own.save(update_fields=["status"])
        for played in tournament.rounds.filter(state=RoundState.PLAYING):
            entries.end_runs(played.round_id, own.player_id)
    takes_scores = not (tournament.is_finished and own.rounds_played)
    if takes_scores and Status.REMOVED not in (theirs.status, own.status):
        _follow_entries(theirs, own)
        if theirs.status == Status.ENTERED and not tournament.is_finished:
            own.status, own.absences = Status.ENTERED, 0
            own.save(update_fields=["status", "absences"])
    if not tournament.is_finished:
        theirs.status = Status.REMOVED
    theirs.alias = ""
    theirs.save(update_fields=["status", "alias"])


def _follow_entries(*entrants: Entrant) -> None:
    """Each round's points go to whoever has its entry now."""
    entrant_of = {entrant.player_id: entrant.pk for entrant in entrants}
    stored = RoundScore.objects.filter(entrant__in=entrants)
    scores = list(stored.select_related("duel"))
    stored.delete()
    for score in scores:
        score.entrant_id = entrant_of[score.duel.opener_id]
    RoundScore.objects.bulk_create(scores)
    scoring.add_up(Entrant.objects.filter(pk__in=entrant_of.values()))
