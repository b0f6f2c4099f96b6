"""Backing up, restoring and moving to PostgreSQL, by the manual's steps."""

import subprocess

from tests.support.bots import TOP_ROW
from tests.support.browsers import http_session
from tests.support.services import Postgres, new_database, program
from tests.support.site import Site

# Every table that the database really has, whether or not a model names it, and every row.
CONTENTS = """
import json
from django.apps import apps
from django.db import connection

print(sorted(connection.introspection.table_names()))
for model in apps.get_models(include_auto_created=True):
    if model.__name__ not in ("SharedKey", "Home"):
        for row in model._base_manager.values():
            print(model.__name__, json.dumps(row, default=str, sort_keys=True))
"""


def contents(site):
    shown = site.command("shell", "-v0", "-c", CONTENTS)
    assert shown.returncode == 0, shown.stderr
    return sorted(shown.stdout.splitlines())


def test_a_site_survives_a_backup_a_move_and_a_dump(tmp_path):
    def expect_whole(site, n):
        assert [alice.on(site).get(path) for path in paths] == before
        assert site.http.get("/api/v1/me", headers=cookie).json()["name"] == "Hélène"
        site.http.cookies.clear()
        assert alice.on(site).place(running, [TOP_ROW[n]], first=n)
        assert site.player().open()

    with Site(tmp_path / "live", database_url="", redis_url="") as live:
        alice, bob = live.player("Hélène"), live.player()
        cookies = http_session(live, "helene").cookies
        cookie = {"Cookie": f"sessionid={cookies[f'sessionid_{live.port}']}"}
        over, running = alice.challenge(bob), alice.challenge(bob)
        alice.play(over, TOP_ROW[:15]), bob.play(over, []), alice.do("start", running)
        alice.play(alice.post("/daily/enter")["id"], TOP_ROW[:5])
        cup = alice.post("/tournaments", name="La coupe d’été")["id"]
        bob.post(f"/tournaments/{cup}/enter")
        paths = [f"/duels/{over}", f"/duels/{over}/record", "/inbox", "/players/helene/statistics"]
        paths.append(f"/tournaments/{cup}/standings")
        before = [alice.get(path) for path in paths]
        assert live.command("backup", tmp_path / "copy").returncode == 0
        assert "already exists" in live.command("backup", tmp_path / "copy").stderr

    with Postgres() as postgres:
        moved = Site(tmp_path / "copy", database_url=new_database(postgres.url), redis_url="")
        with Site(tmp_path / "copy", database_url="", redis_url="") as restored:
            expect_whole(restored, 0)
            assert "stop the server first" in moved.command("move_to_postgresql").stderr
        assert moved.command("move_to_postgresql").returncode == 0
        assert contents(moved) == contents(restored)
        with moved:
            expect_whole(moved, 1)
            assert "already holds players" in moved.command("move_to_postgresql").stderr
            dump = [program("pg_dump"), "-Fc", "-f", "site.dump", moved.environment["DATABASE_URL"]]
            subprocess.run(dump, cwd=tmp_path, check=True)
        url = new_database(postgres.url)
        restore = [program("pg_restore"), "--no-owner", "-d", url, "site.dump"]
        subprocess.run(restore, cwd=tmp_path, check=True)
        with Site(tmp_path / "another machine", database_url=url, redis_url="") as again:
            expect_whole(again, 2)
