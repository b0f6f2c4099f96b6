import html
import re

import pytest
from django.test import Client


class Seen:
    """An answer, with its `html` and the `text` that a reader gets from it."""

    def __init__(self, response):
        self.response, self.html = response, response.content.decode()
        visible = re.sub(r"<script.*?</script>|<[^>]*>", " ", self.html, flags=re.DOTALL)
        self.text = " ".join(html.unescape(visible).split())


@pytest.fixture
def look(db):
    """`look(duel_id, viewer, rest)` gets the table alone, or what `rest` adds to its address."""

    def look(duel_id, viewer=None, rest="?whole", **headers):
        client = Client()
        if viewer:
            client.force_login(viewer)
        return Seen(client.get(f"/duels/{duel_id}/{rest}", headers=headers))

    return look
