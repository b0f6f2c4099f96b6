"""A duel's rows are written in Django's own way."""

from django.db.models.signals import post_save

from tests.support.duels import finished


def test_every_row_of_a_duel_sends_its_signal(alice, bob):
    saved = set()

    def note(sender, created, **__):
        saved.add((sender.__name__, created))

    post_save.connect(note)
    try:
        finished(alice, bob)
    finally:
        post_save.disconnect(note)
    made = {(name, True) for name in ("Duel", "Run", "Notice", "Totals", "Rivalry")}
    assert saved == made | {(name, False) for name in ("Duel", "Run", "Player")}
