import pytest
from django.test import Client

from games import players
from tests.support.cast import alice, bob, carol  # noqa: F401
from tests.support.rounds import clock  # noqa: F401


class Api:
    def __init__(self, player):
        self.token = player and players.new_token(player)
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"} if player else {})

    def get(self, path):
        return self.client.get(path if path.startswith("http") else f"/api/v1{path}").json()

    def post(self, path, /, **body):
        return self.client.post(f"/api/v1{path}", body, content_type="application/json").json()

    def every(self, path):
        """The items of all the pages of a list."""
        page = self.get(path)
        return page["items"] + (self.every(page["next"]) if page["next"] else [])


@pytest.fixture
def api(db):
    """The API of the test process, as this player or as a visitor: `api(alice).get("/me")`."""
    return lambda player=None: Api(player)


@pytest.fixture
def signed_in(db):
    def signed_in(player):
        client = Client()
        client.force_login(player)
        return client

    return signed_in
