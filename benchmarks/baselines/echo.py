"""A stock Channels consumer with no database and no channel layer: the stack's own speed."""

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure()


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data=None, bytes_data=None):
        await self.send(text_data)


application = Echo.as_asgi()
