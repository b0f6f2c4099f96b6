"""A consumer written the usual way: an ORM transaction and a `group_send` for each move.

It has the product's rules and SQLite settings, a lasting connection, and no sign-in.
"""

import os
from pathlib import Path

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import connection, models, transaction

from games import rules
from solitaire_poker.environment.services import database

settings.configure(
    DATABASES={"default": database(Path(os.environ["SOLITAIRE_POKER_DATA_DIR"]))},
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()


class Run(models.Model):  # noqa: DJ008
    name = models.CharField(primary_key=True, max_length=40)
    cards = models.CharField(max_length=150)
    score = models.IntegerField(default=0)

    class Meta:
        app_label = "plain"


class Move(models.Model):  # noqa: DJ008
    run = models.ForeignKey(Run, models.CASCADE)
    n = models.IntegerField()
    cell = models.CharField(max_length=2)

    class Meta:
        app_label = "plain"


with connection.schema_editor() as editor:
    editor.create_model(Run)
    editor.create_model(Move)


@database_sync_to_async
def deal(name):
    Run.objects.create(name=name, cards=" ".join(rules.deal(rules.new_seed())))


@database_sync_to_async
@transaction.atomic
def place(name, n, cell):
    run = Run.objects.select_for_update().get(name=name)
    cells = Move.objects.filter(run=run).order_by("n").values_list("cell", flat=True)
    played = rules.Run(tuple(run.cards.split())).play([*cells, cell])
    Move.objects.create(run=run, n=n, cell=cell)
    run.score = played.score
    run.save(update_fields=["score"])
    return {"type": "placed", "n": n, "cell": cell, "score": run.score, "next_card": played.card}


class Table(AsyncJsonWebsocketConsumer):
    async def connect(self):
        self.name = self.scope["path"].strip("/")
        await deal(self.name)
        await self.channel_layer.group_add(self.name, self.channel_name)
        await self.accept()

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.name, self.channel_name)

    async def receive_json(self, content):
        placed = await place(self.name, content["n"], content["cell"])
        await self.channel_layer.group_send(self.name, placed)

    async def placed(self, event):
        await self.send_json(event)


application = Table.as_asgi()
