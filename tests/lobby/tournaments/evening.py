"""A tournament driven inside the test process, where the test is the clock."""

from datetime import timedelta

from django.utils import timezone

from games import duels, rules
from games.models import Duel, Round, Run
from games.rounds import entries, revealing
from lobby.tournaments import clock, creating, entering, organising, schedule, standings
from lobby.tournaments.models import Tournament
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED

# How many cards along the top row make each score, on `SEED`.
_RUN = rules.Run(tuple(rules.deal(SEED))).play(TOP_ROW)
CARDS_FOR = {move.score: move.n + 1 for move in reversed(_RUN.placements)}
NONE, LOW, MIDDLE, *__, HIGH = sorted(CARDS_FOR)


class Evening:
    def __init__(self, organiser, *players, name="Friday", **terms):
        self.organiser = organiser
        self.id = creating.create(organiser, name, **terms).id
        self.url = f"/tournaments/{self.id}"
        for player in players:
            entering.enter(self.id, player)

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    def wait(self, late=timedelta()):
        """Let the time come at which the clock looks at it."""
        at = timezone.now() - late
        self.row.rounds.filter(state="upcoming").exclude(starts_at=None).update(starts_at=at)
        Tournament.objects.filter(pk=self.id).exclude(due_at=None).update(due_at=at)
        clock.advance_due()

    def deal(self):
        """Start the next round, on `SEED`."""
        organising.start(self.id, self.organiser)
        self.round_id = schedule.next_round(self.row).round_id
        Round.objects.filter(pk=self.round_id).update(seed=SEED)
        self.wait()

    def place(self, player, cards):
        run = _RUN.until(cards)
        Run.objects.filter(duel__round=self.round_id, player=player).update(
            placed=cards, score=run.score, cells="".join(TOP_ROW[:cards]), times="0 " * cards
        )

    def finish(self, player, score):
        self.place(player, CARDS_FOR[score])
        duels.finish(Duel.objects.get(round=self.round_id, opener=player).id, player)

    def close(self):
        entries.end_runs(self.round_id)
        revealing.reveal_due()

    def play(self, scores):
        """A whole round. Whoever has no score is absent."""
        self.deal()
        for player, score in scores.items():
            self.finish(player, score)
        self.close()

    def standings(self):
        return [(row.rank, row.name, row.points) for row in standings.of(self.row)]


def unread(player):
    kinds = player.notices.filter(read=False).order_by("pk").values_list("kind", flat=True)
    return [kind.removeprefix("tournament_") for kind in kinds]
