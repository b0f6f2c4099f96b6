from games import rules
from games.models import Round
from games.rounds import broadcast, entries
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED


def test_the_broadcast_follows_the_frontier_card_by_card(alice, bob):
    round_ = Round.objects.create(seed=SEED, seconds=300, together=True)
    assert broadcast.of(round_) == broadcast.Broadcast(0, [])
    entries.start_together(round_.id, [alice.pk, bob.pk])
    whole = rules.Run(tuple(rules.deal(SEED))).play(TOP_ROW)

    def place(player, cards):
        moves = {"cells": "".join(TOP_ROW[:cards]), "times": "0 " * cards}
        player.runs.update(placed=cards, score=whole.until(cards).score, **moves)

    place(alice, 50)
    # The last step goes back, as a reading that was overtaken by a later one does.
    for frontier in [*range(30), 41, 12]:
        place(bob, frontier)
        shown = broadcast.of(round_)
        assert (shown.frontier, [one.player_id for one in shown.slowest]) == (frontier, [bob.pk])
        for one in shown.runs:
            assert (one.score, one.replay().card) == (whole.until(frontier).score, None)
            assert one.replay().board == whole.until(frontier).board

    entries.end_runs(round_.id, bob.pk)
    assert broadcast.of(round_).frontier == 50
    assert [one.score for one in broadcast.of(round_).runs] == [whole.score, whole.until(12).score]
