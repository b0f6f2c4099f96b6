"""A tournament in own time driven inside the test process, where the test is the clock."""

from django.utils import timezone

from games import duels
from games.duels import sweeper
from games.models import Round, Run
from games.rounds import revealing
from lobby.tournaments import challenges, clock, playing, standings
from lobby.tournaments.models import Tournament
from tests.lobby.tournaments.evening import CARDS_FOR
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED


class Week:
    def __init__(self, tournament):
        self.id, self.url = tournament.id, f"/tournaments/{tournament.id}"
        self.page = f"{self.url}/"
        Round.objects.filter(pk__in=tournament.rounds.values("round")).update(seed=SEED)

    @classmethod
    def challenge(cls, maker, deals=1, name="Ours"):
        return cls(challenges.create(maker, deals, name))

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    def begin(self, player, score, alias=""):
        duel_id, cards = playing.play(self.id, player, alias).id, CARDS_FOR[score]
        duels.start(duel_id, player)
        Run.objects.filter(duel=duel_id).update(
            placed=cards, score=score, cells="".join(TOP_ROW[:cards]), times="0 " * cards
        )
        return duel_id

    def play(self, player, score, alias=""):
        return duels.finish(self.begin(player, score, alias), player).id

    def standings(self):
        return [(row.rank, row.name, row.points) for row in standings.of(self.row)]


def tick():
    clock.advance_due()
    while sweeper.sweep():
        pass
    revealing.reveal_due()


def move_clock(monkeypatch, time):
    """Stop the clock that much later, and let the server do what is due."""
    moment = timezone.now() + time
    monkeypatch.setattr(timezone, "now", lambda: moment)
    tick()
