"""Players that use only the public API and sockets."""

import json

from websockets.sync.client import connect

from games.rules import CELLS
from tests.support.waiting import PATIENCE

PASSWORD = "five of a kind"
# Filling the top row again and again is always legal, and clears it every fifth card.
TOP_ROW = CELLS[:5] * 10


class Bot:
    """`get` and `post` give the JSON of a success; `refusal` gives the code of a refusal."""

    def __init__(self, site, name=None, token=None):
        self.site, self.name, self.token = site, name, token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def on(self, site):
        """The same player, through another process."""
        return Bot(site, self.name, self.token)

    def request(self, method, path, /, **body):
        url = f"/api/v1{path}"
        return self.site.http.request(method, url, json=body or None, headers=self.headers)

    def get(self, path):
        return _success(self.request("GET", path))

    def post(self, path, /, **body):
        return _success(self.request("POST", path, **body))

    def refusal(self, path, /, method="POST", **body):
        response = self.request(method, path, **body)
        assert 400 <= response.status_code < 500, response.text
        assert response.json()["message"]
        return response.json()["code"]

    def open(self, **terms):
        """Open a table and give its id."""
        return self.post("/duels", **terms)["id"]

    def duel(self, duel_id):
        return self.get(f"/duels/{duel_id}")

    def do(self, verb, duel_id, /, **body):
        return self.post(f"/duels/{duel_id}/{verb}", **body)

    def place(self, duel_id, cells, first=0):
        """Place on each cell in turn, and give the placements."""
        return [self.do("place", duel_id, n=n, cell=cell) for n, cell in enumerate(cells, first)]

    def play(self, duel_id, cells=TOP_ROW):
        """Start, place on these cells and finish. Gives the duel."""
        self.do("start", duel_id)
        self.place(duel_id, cells)
        return self.do("finish", duel_id)

    def challenge(self, opponent, **terms):
        """Open a table, have the opponent accept, and give its id."""
        duel_id = self.open(**terms)
        opponent.do("accept", duel_id)
        return duel_id

    def socket(self, duel_id, **options):
        return Socket(self.site, f"/ws/duels/{duel_id}/", self.headers, **options)


class Socket:
    """`heard` keeps the text of every frame that was read."""

    def __init__(self, site, path, headers=None, **options):
        url = site.url.replace("http", "ws", 1) + path
        options = {"proxy": None, "open_timeout": PATIENCE, "close_timeout": 1} | options
        self.connection = connect(url, additional_headers=headers, **options).__enter__()
        self.heard = []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.connection.close()

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def next(self):
        self.heard.append(self.connection.recv(PATIENCE))
        return json.loads(self.heard[-1])

    def until(self, type, **fields):
        """Read on to the next message of this type with these fields."""
        while True:
            message = self.next()
            if message["type"] == type and fields.items() <= message.items():
                return message

    def drain(self):
        """Every message sent so far. Frames keep their order, so a pong marks the end."""
        self.send("ping")
        messages = []
        while (message := self.next())["type"] != "pong":
            messages.append(message)
        return messages


def _success(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()
