"""A compiled query gives what the ORM gives, for any arguments and on any thread."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.core.compiled import compiled
from games.models import Player, Run
from tests.support.duels import seated

pytestmark = [pytest.mark.storage, pytest.mark.django_db(transaction=True)]


def seats(duel_ids, viewer_id, since):
    runs = Run.objects.filter(duel_id__in=duel_ids, duel__opened_at__gte=since).order_by("pk")
    if viewer_id is None:
        return runs.values_list("player__name", "duel__opened_at")
    mine = Run.objects.filter(duel=OuterRef("duel"), player=viewer_id, seat=0)
    return runs.select_related("duel", "player").annotate(opened=Exists(mine))[:3]


def described(rows):
    return [
        (r.pk, r.player.name, r.duel.opened_at, r.opened) if isinstance(r, Run) else r for r in rows
    ]


def test_it_gives_the_rows_of_the_orm_and_builds_once_for_each_shape(alice, bob):
    built = []
    quick = compiled(lambda *arguments: built.append(1) or seats(*arguments))
    first, between, second = seated(alice, bob), timezone.now(), seated(bob, alice)
    lists = [[first], [second], ["' OR 1=1 --"], [first, second], [second, second], []]
    found = 0
    for ids in lists:
        for viewer_id in (alice.pk, bob.pk, None):
            for since in (between, between - timedelta(days=1)):
                rows = described(quick(ids, viewer_id, since))
                assert rows == described(seats(ids, viewer_id, since))
                found += len(rows)
    assert found == 46
    assert len(built) == 6


def test_threads_do_not_get_one_another_s_rows(alice, bob):
    by_id = compiled(lambda pk: Player.objects.filter(pk=pk))

    def names(player):
        try:
            return {by_id(player.pk)[0].name for _ in range(200)}
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(names, [alice, bob])) == [{alice.name}, {bob.name}]
