"""In a crowd, a second process renders the lobby and the tables while the first is busy."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from games import rules
from games.realtime.lines import THREADS
from tests.support.bots import TOP_ROW
from tests.support.browsers import http_session
from tests.support.cluster import sql
from tests.support.site import Site
from tests.support.waiting import until

pytestmark = pytest.mark.skipif(os.cpu_count() == 1, reason="one core needs no second process")


@pytest.fixture
def crowded(tmp_path):
    site = Site(tmp_path)
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.system.overload.settings"
    with site:
        control(site, reset=120)
        control(site, crowd=0)
        yield site
    assert "Traceback" not in site.log, site.log


def control(site, **orders):
    return site.http.get("/test/control", params=orders).json()


def renderer_of(site):
    return psutil.Process(until(lambda: control(site, renderer=1)["pid"], "the renderer"))


@contextmanager
def every_thread_held(site):
    with ThreadPoolExecutor(THREADS + 1) as threads:
        for _ in range(THREADS):
            threads.submit(site.http.get, "/test/hold")
        try:
            until(lambda: control(site)["held"] == THREADS, "the threads to be held")
            yield threads
        finally:
            control(site, release=THREADS)


def test_each_reader_gets_their_own_page_and_the_latest_one(crowded):
    alice, bob = crowded.player(), crowded.player()
    duel_id = alice.challenge(bob)
    alice.do("start", duel_id)
    [[seed]] = sql(crowded, "SELECT seed FROM games_duel WHERE id = %s", duel_id)
    cards = rules.deal(seed)
    hers, his = http_session(crowded, alice.name), http_session(crowded, bob.name)
    renderer_of(crowded)
    with every_thread_held(crowded):
        for n in range(2):
            alice.place(duel_id, [TOP_ROW[n]], n)
            assert f'"{cards[n + 1]}"' in hers.get(f"/duels/{duel_id}/").text
            for other in his, crowded.http:
                page = other.get(f"/duels/{duel_id}/").text
                assert f'"placed": {n + 1}' in page
                assert [secret for secret in (seed, *cards) if f'"{secret}"' in page] == []
        lobby = crowded.http.get("/", headers={"Accept-Language": "fr"})
        assert "Aucune table ouverte" in lobby.text
        assert (lobby.headers["Cache-Control"], "csrftoken" in lobby.cookies) == ("no-store", True)
        assert his.get("/duels/nosuchid/").status_code == 404
    opened = bob.open()
    with every_thread_held(crowded):
        assert opened in hers.get("/").text


def test_a_page_is_not_lost_with_the_renderer_which_is_replaced_and_ends_with_the_server(crowded):
    first = renderer_of(crowded)
    first.kill()
    with every_thread_held(crowded) as threads:
        lobby = threads.submit(crowded.http.get, "/")
        until(lambda: control(crowded)["waiting"]["pages"], "the page to line up")
    assert lobby.result().status_code == 200
    second = renderer_of(crowded)
    assert second != first
    crowded.kill()
    until(lambda: _has_ended(second), "the renderer to end")


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
