"""Pin a release: `python -m tools.released COMMIT` keeps data and an API description made by it.

`tests/system/released` then opens that data, and holds that description, with today's code.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from games import rules
from games.house.player import play
from tests.support.bots import TOP_ROW
from tests.support.cluster import connect, sql
from tests.support.released import PINS, released_site
from tests.support.services import Postgres, new_database, program
from tests.support.site import ROOT
from tests.support.waiting import until

SEED = "1" * 64


def fill(site):
    """Leave the site with a little of everything, and give what it said of each."""
    alice, bob, guest = site.player("Alice"), site.player("Bérénice"), site.guest()
    finished = alice.challenge(bob)
    sql(site, "UPDATE games_duel SET seed = %s WHERE id = %s", SEED, finished)
    alice.play(finished, play(4, rules.deal(SEED)))
    bob.play(finished, TOP_ROW[:7])
    path = f"/duels/{finished}/review"
    review = until(lambda: "runs" in (answer := alice.get(path)) and answer, patience=600)
    sealed, running = alice.open(), alice.challenge(bob)
    alice.play(sealed, TOP_ROW[:12])
    bob.do("start", running), bob.place(running, TOP_ROW[:8])
    site.http.get("/")
    form = {"csrfmiddlewaretoken": site.http.cookies["csrftoken"]}
    guests_table = site.http.post("/new/", data=form).headers["Location"].split("/")[2]
    facts = {
        "cookies": dict(site.http.cookies),
        "browser": site.http.get("/api/v1/me").json()["name"],
    }
    site.http.cookies.clear()
    facts |= {
        "tokens": {bot.name: bot.token for bot in (alice, bob, guest)},
        "guest": guest.name,
        "duels": {"finished": finished, "sealed": sealed, "running": running},
        "guests_table": guests_table,
        "answers": [
            {"as": bot.name, "path": path, "answer": bot.get(path)}
            for bot, path in [
                *((alice, f"/duels/{duel}") for duel in (finished, sealed)),
                (bob, f"/duels/{sealed}"),
                (bob, f"/duels/{finished}/record"),
                (bob, "/inbox"),
                (bob, "/players/Alice/statistics"),
                (bob, "/players/Alice/duels"),
            ]
        ],
        "review": review,
        "next_card": bob.duel(running)["runs"][1]["card"],
        "house": guest.open(house=5),
    }
    guest.play(facts["house"], TOP_ROW[:5])
    site.kill()
    assert not sql(
        site, "SELECT 1 FROM games_duel WHERE id = %s AND state = 'over'", facts["house"]
    )
    return facts


def dump(site):
    if url := site.environment["DATABASE_URL"]:
        options = ["--no-owner", "--no-privileges", "--inserts", "--rows-per-insert=100"]
        lines = subprocess.check_output([program("pg_dump"), *options, url], text=True).splitlines()
        return "\n".join(line for line in lines if line and not line.startswith(("--", "\\")))
    with connect(site) as database:
        return "\n".join(database.iterdump())


def main(commit):
    pins = PINS / commit
    pins.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for name, url in (("sqlite", ""), ("postgresql", new_database(postgres.url))):
            site = released_site(Path(folder, name), url)
            site.environment["PYTHONPATH"] = folder
            with site:
                _write(pins / "openapi.json", site.http.get("/api/v1/openapi.json").json())
                _write(pins / f"{name}.json", fill(site))
            (pins / f"{name}.sql").write_text(dump(site) + "\n")


def _write(file, data):
    file.write_text(json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
