"""A restore or a copy does no harm, and a restart or a move is not taken for one."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from solitaire_poker.environment import SQLITE_FILE
from tests.lobby.push.stand_in import StandIn
from tests.support.bots import PASSWORD, TOP_ROW
from tests.support.browsers import http_session
from tests.support.cluster import on_postgres, sql
from tests.support.manual import recipe
from tests.support.services import Postgres, new_database, program
from tests.support.site import Site, migrated_database
from tests.support.waiting import until

NAMED = "solitaire-poker confirm_restore"


@pytest.fixture(params=["sqlite", "postgresql"])
def live(request, tmp_path):
    with ExitStack() as running:
        server = request.param == "postgresql" and running.enter_context(Postgres())
        push = running.enter_context(StandIn())
        site = Site(
            tmp_path / "live",
            database_url=migrated_database(server.url) if server else "",
            redis_url="",
            RUN_SECONDS=3600,
            PUSH_ORIGINS=push.origin,
            EMAIL_URL="consolemail://",
            HOSTS="127.0.0.1",
        )
        site.push = push
        yield running.enter_context(site)


def copy_of(site, folder, server_url=None):
    """Back up and restore by the manual's steps. The copy is not yet served."""
    url = site.environment["DATABASE_URL"]
    copy = Site(folder, database_url=url and new_database(server_url or url), redis_url="")
    copy.environment = site.environment | {
        name: copy.environment[name] for name in ("DATABASE_URL", "SOLITAIRE_POKER_DATA_DIR")
    }
    if not url:
        site.command("backup", folder, check=True)
        return copy
    folder.mkdir()
    (dump := folder / "site.dump").touch(0o644)
    path = {"PATH": f"{os.path.dirname(program('pg_dump'))}:{os.environ['PATH']}"}  # noqa: PTH120
    for one, command in zip((site, copy), recipe("docs/hosting.md", "PostgreSQL"), strict=True):
        subprocess.run(command, shell=True, cwd=folder, env=one.environment | path, check=True)
    assert dump.stat().st_mode & 0o077 == 0
    return copy


def evening(site):
    """A rated duel that waits for its second run, a daily run, and a tournament in mid-round."""
    alice, bob = site.player("alice"), site.player("bob")
    alice.play(duel := alice.challenge(bob), TOP_ROW[:10])
    alice.play(alice.post("/daily/enter")["id"], TOP_ROW[:5])
    cup = "/tournaments/" + alice.post("/tournaments", name="Cup", rounds=2, pause_seconds=5)["id"]
    alice.post(f"{cup}/enter"), bob.post(f"{cup}/enter"), alice.post(f"{cup}/start")
    entries = [until(lambda p=player: p.get(cup)["my_duel"]) for player in (alice, bob)]
    alice.place(entries[0], TOP_ROW[:5]), bob.place(entries[1], TOP_ROW[:5])
    commitments = [one["commitment"] for one in alice.get(cup)["rounds"]]
    return SimpleNamespace(**locals())


def play_out(site, was):
    """What the duel, the daily deal and the round come to."""
    alice, bob = was.alice.on(site), was.bob.on(site)
    duel = bob.play(was.duel, TOP_ROW[:5])
    daily = alice.get(f"/rounds/{alice.get('/daily')['round']}/standings")["items"]
    alice.do("finish", was.entries[0]), bob.do("finish", was.entries[1])
    until(lambda: alice.get(was.cup)["rounds"][0]["state"] != "playing")
    rounds = alice.get(was.cup)["rounds"]
    return {
        "duel": (duel["rated"], duel["unrated_reason"]),
        "rated players": sql(site, "SELECT count(rated_at) FROM games_player")[0][0],
        "daily ranks": [row["rank"] for row in daily],
        "round": rounds[0]["state"],
        "old deal to come": rounds[-1]["commitment"] in was.commitments,
    }


COUNTED = {
    "duel": (True, None),
    "rated players": 2,
    "daily ranks": [1],
    "round": "over",
    "old deal to come": True,
}
DISCOUNTED = {
    "duel": (False, "restore"),
    "rated players": 0,
    "daily ranks": [None],
    "round": "void",
    "old deal to come": False,
}


def test_sealed_deals_count_after_a_restart_or_a_move_and_not_after_a_restore(live, tmp_path):
    was = evening(live)
    live.kill()
    # Or the time that the copies take would be an outage, which also voids a round.
    sql(live, "DELETE FROM games_uptime")
    restored, moved, late = (copy_of(live, tmp_path / n) for n in ("restored", "moved", "late"))
    live.start()
    assert play_out(live, was) == COUNTED
    assert NAMED not in live.log
    assert "was not restored" in live.command("confirm_restore").stderr

    with restored:
        assert NAMED in restored.log
        for player in "alice", "bob":
            page = http_session(restored, player).get(f"/duels/{was.duel}/").text
            assert ("restored from a backup" in page, "Rated duel" in page) == (True, False)
        page = restored.http.get("/daily/").text
        assert ("gives no rank" in page, ">Bot<" in page) == (True, False)
        restored.command("confirm_restore", check=True)
        assert play_out(restored, was) == DISCOUNTED
        alice, bob = was.alice.on(restored), was.bob.on(restored)
        alice.play(fresh := alice.challenge(bob), TOP_ROW[:5])
        assert bob.play(fresh, TOP_ROW[:5])["rated"]

    moved.command("confirm_restore", "--moved", check=True)
    with moved:
        assert play_out(moved, was) == COUNTED
        assert NAMED not in moved.log
    late.command("mark_restore", check=True)
    with late:
        late.command("confirm_restore", "--moved", check=True)
        assert play_out(late, was) == COUNTED | {"old deal to come": False}


def test_a_copy_tells_nobody_anything_until_its_host_confirms(live, tmp_path):
    def tell(site, address):
        site.guest().open(invite="alice", rated=False)
        alice.on(site).post("/me/email", password=PASSWORD, email=address)
        until(lambda: not sql(site, "SELECT 1 FROM games_job WHERE task NOT LIKE %s", "%digest%"))
        return len(device.received), "Subject:" in site.log

    alice, device = live.player("alice"), live.push.device()
    alice.post("/me/push", **device.subscription)
    with copy_of(live, tmp_path / "copy") as copy:
        copy.stop(), copy.start()
        assert copy.log.count(NAMED) == 2
        assert tell(copy, "one@example.org") == (0, False)
        copy.command("confirm_restore", check=True)
        assert tell(copy, "two@example.org") == (1, True)


def test_a_move_does_not_undo_an_earlier_restore(live, tmp_path):
    duel = live.player().challenge(live.player())
    live.stop()
    # On two new servers, a dump's tables get the very same ids.
    with ExitStack() as running:
        urls = [on_postgres(live) and running.enter_context(Postgres()).url for _ in range(2)]
        restored = copy_of(live, tmp_path / "restored", urls[0])
        restored.command("confirm_restore", check=True)
        with copy_of(restored, tmp_path / "moved", urls[1]) as moved:
            assert NAMED in moved.log
            moved.command("confirm_restore", "--moved", check=True)
            assert moved.visitor().duel(duel)["unrated_reason"] == "restore"


@pytest.mark.parametrize("how", ["copied", "put back", "snapshot", "renamed", "to postgresql"])
def test_each_way_to_handle_a_data_folder(tmp_path, how):
    with Site(tmp_path / "live", database_url="", redis_url="") as site:
        duel = site.player().challenge(site.player())
    site.command("backup", tmp_path / "backup", check=True)
    with ExitStack() as running:
        folder, url = tmp_path / "other", ""
        if how == "copied":
            shutil.copytree(site.folder, folder)
        elif how == "put back":
            folder = site.folder
            for file in folder.glob(f"{SQLITE_FILE}-*"):
                file.unlink()
            shutil.copyfile(tmp_path / "backup" / SQLITE_FILE, folder / SQLITE_FILE)
        elif how == "snapshot":
            folder = site.folder
            site.command("mark_restore", check=True)
        elif how == "renamed":
            site.folder.rename(folder)
        else:
            folder, url = tmp_path / "backup", new_database(running.enter_context(Postgres()).url)
            Site(folder, database_url=url).command("move_to_postgresql", check=True)
        other = running.enter_context(Site(folder, database_url=url, redis_url=""))
        found = NAMED in other.log, other.visitor().duel(duel)["unrated_reason"]
    assert found == ((False, None) if how == "renamed" else (True, "restore"))


@pytest.mark.parametrize("live", ["postgresql"], indirect=True)
def test_a_reset_link_works_when_it_is_made_in_a_new_data_folder(live, tmp_path):
    live.player("alice")
    elsewhere = Site(tmp_path, database_url=live.environment["DATABASE_URL"], redis_url="")
    path = elsewhere.command("resetlink", "alice", check=True).stdout.strip()
    page = live.http.get(path, follow_redirects=True)
    assert (page.status_code, 'type="password"' in page.text) == (200, True)
