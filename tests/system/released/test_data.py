"""Data stored by each release opens whole with today's code."""

import json
import os
from collections import Counter
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from games.rules import record
from solitaire_poker.environment import LOCK_FILE
from tests.support.bots import PASSWORD, Bot
from tests.support.cluster import connect, on_postgres, sql
from tests.support.released import PINS, released_site
from tests.support.services import new_database
from tests.support.waiting import until

# It follows the date: a deviation grows with absence, and an outage puts a start back.
MAY_MOVE = {"provisional", "start_by"}
# A move's reason, and the verdict that sums them up, are worked out when they are read.
MAY_MOVE |= {"why", "verdict"}
# Their rows are removed as time goes by.
PASSING = {
    *("games_job", "games_letter", "games_notice", "games_uptime"),
    *("games_round", "tournaments_tournamentround", "lobby_submission"),
}


def restore(site, dump, running):
    site.folder.mkdir(parents=True)
    (site.folder / LOCK_FILE).touch()
    with connect(site) as database:
        getattr(database, "executescript", database.execute)(dump)
    # As if it had stopped a moment ago, or the run, notices and sessions would have run out.
    now = datetime.now(UTC)
    later = now + timedelta(hours=1)
    if not site.environment["DATABASE_URL"]:
        now, later = (f"{moment:%Y-%m-%d %H:%M:%S}" for moment in (now, later))
    sql(site, "UPDATE games_run SET started_at = %s WHERE duel_id = %s AND seat = 1", now, running)
    sql(site, "UPDATE games_notice SET created_at = %s", now)
    sql(site, "UPDATE django_session SET expire_date = %s", later)


def row_counts(site):
    listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if on_postgres(site):
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    tables = {table for [table] in sql(site, listing)} - PASSING
    return {table: sql(site, f"SELECT count(*) FROM {table}")[0][0] for table in tables}


def kept(old, new):
    """`new`, less the fields that were added since."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {k: v if k in MAY_MOVE else kept(v, new.get(k, "gone")) for k, v in old.items()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [kept(*pair) for pair in zip(old, new, strict=True)]
    return new


def old_notices(old, new):
    """`restore` dates them anew. As weeks pass, a club's plans add others, and mark theirs read."""
    oldest = new[-len(old) :]
    for was, notice in zip(old, oldest, strict=True):
        moving = {"created_at"} if was["duel"] else {"created_at", "read"}
        notice |= {key: was[key] for key in moving & was.keys()}
    return oldest


@pytest.mark.storage
@pytest.mark.parametrize("release", sorted(folder.name for folder in PINS.iterdir()))
def test_a_released_database_opens_whole(release, tmp_path):
    server = os.environ.get("TEST_DATABASE_URL")
    pin = PINS / release / ("postgresql" if server else "sqlite")
    facts = json.loads(pin.with_suffix(".json").read_text())
    finished, sealed, running = facts["duels"].values()
    site = released_site(tmp_path / "site", new_database(server) if server else "")
    restore(site, pin.with_suffix(".sql").read_text(), running)
    before = row_counts(site)
    with site:
        after = row_counts(site)
        assert [table for table in before if after.get(table, before[table]) < before[table]] == []
        bots = {name: Bot(site, name, token) for name, token in facts["tokens"].items()}
        alice, bob, guest = bots.values()
        for asked in facts["answers"]:
            now = bots[asked["as"]].get(asked["path"])
            if asked["path"] == "/inbox":
                now["items"] = old_notices(asked["answer"]["items"], now["items"])
            assert kept(asked["answer"], now) == asked["answer"], asked["path"]
        for path, language, text in facts.get("pages", ()):
            assert text in site.http.get(path, headers={"Accept-Language": language}).text, path
        if "push_key" in facts:
            assert alice.get("/push/key")["key"] == facts["push_key"]
        assert site.visitor().post("/tokens", name="berenice", password=PASSWORD)["token"]
        assert kept(facts["review"], alice.get(f"/duels/{finished}/review")) == facts["review"]

        with httpx.Client(base_url=site.url, cookies=facts["cookies"], trust_env=False) as browser:
            me = browser.get("/api/v1/me").json()
            assert (me["name"], me["duels"][0]["id"]) == (facts["browser"], facts["guests_table"])
            form = {"csrfmiddlewaretoken": facts["cookies"]["csrftoken"]}
            browser.post(f"/duels/{facts['guests_table']}/cancel/", data=form)
        assert alice.duel(facts["guests_table"])["outcome"] == "cancelled"

        assert bob.do("place", running, n=8, cell="d1")["card"] == facts["next_card"]
        bob.do("accept", sealed)
        assert bob.play(sealed, ["c3"])["runs"][0]["placed"] == 12
        house = until(
            lambda: (duel := guest.duel(facts["house"]))["outcome"] and duel, patience=120
        )
        assert house["runs"][1]["placed"] == 50
        for duel_id in (finished, sealed, facts["house"]):
            record.verify(record.read(bob.request("GET", f"/duels/{duel_id}/record").content))

        made = Counter(move["multiplier"] for move in alice.duel(finished)["runs"][0]["moves"])
        counts = (
            "SELECT doubles, triples, quadruples FROM games_run WHERE duel_id = %s AND seat = 0"
        )
        assert sql(site, counts, finished) == [(made[2], made[3], made[4])] != [(0, 0, 0)]
    assert "was restored" not in site.log
    assert "Traceback" not in site.log, site.log


@pytest.mark.storage
def test_addresses_announcements_and_reports_are_carried_over(tmp_path):
    server = os.environ.get("TEST_DATABASE_URL")
    pin = PINS / "3523818" / ("postgresql" if server else "sqlite")
    *__, running = json.loads(pin.with_suffix(".json").read_text())["duels"].values()
    site = released_site(tmp_path / "site", new_database(server) if server else "")
    restore(site, pin.with_suffix(".sql").read_text(), running)
    sql(site, "UPDATE games_player SET email = 'Bob@XN--caf-dma.example' WHERE id = 2")
    with site:
        addresses = sql(site, "SELECT email, email_confirmed FROM games_player WHERE email != ''")
        assert dict(addresses) == {
            "alice@example.org": True,
            "Bob@café.example": False,
            "chloe@example.org": False,
        }
        details = sql(site, "SELECT details FROM lobby_report ORDER BY id")
        assert details == [("Look at it",), ("",), ("Too good",)]
        page = site.http.get("/", headers={"Accept-Language": "fr"}).text
        assert ("Apportez un crayon" in page, "No French here" in page) == (True, True)
