"""The manual's bot, run as it is printed and left alone."""

import subprocess
import sys
from contextlib import contextmanager

from lobby.inbox.notices import PAGE
from tests.support.cluster import sql
from tests.support.manual import example
from tests.support.waiting import until
from tests.system.tournaments.evening import entry_of, set_up, skip_pause

# Holds the bot in mid-run: before its 10th card of a duel it waits for a line of input, or its end.
PAUSE = """
import sys

def pause(event, details):
    if event == "urllib.Request" and b'"n": 9,' in (details[1] or b""):
        sys.stdin.readline()

sys.addaudithook(pause)
"""


@contextmanager
def running_bot(site, *tournaments):
    program = PAUSE + example("docs/bots.md", "python")
    with subprocess.Popen(
        [sys.executable, "-c", program, site.url, "my-bot", *tournaments],
        env={"BOT_PASSWORD": "a long enough password"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as bot:
        try:
            assert "waiting for invitations" in bot.stdout.readline()
            yield bot
        finally:
            bot.kill()


def test_it_misses_no_invitation_through_its_own_restart_and_the_servers(new_site):
    def placed():
        rows = sql(site, "SELECT duel_id, placed FROM games_run WHERE seat = 1")
        return dict(rows)

    site = new_site()
    alice, bob = site.player(), site.player()
    with running_bot(site):
        first = alice.open(invite="my-bot")
        until(lambda: placed() == {first: 9}, "the bot to be in mid-run")
    with running_bot(site) as bot:
        second = alice.open(invite="my-bot")
        # Enough to push that one off the inbox's first page.
        for _ in range(PAGE):
            bob.do("cancel", bob.open(invite="my-bot"))
        assert len(sql(site, "SELECT 1 FROM games_notice WHERE kind = 'invited'")) == PAGE + 2
        third = bob.open(invite="my-bot")
        site.kill()
        bot.stdin.close()
        assert "No answer" in bot.stdout.readline()
        site.start()
        until(lambda: placed() == dict.fromkeys([first, second, third], 50), "three whole runs")
        assert bot.poll() is None
    assert alice.duel(first)["runs"][1]["kind"] == "bot"


def test_it_plays_a_called_round(site):
    olga, ann = site.player(), site.player()
    path = set_up(olga, [ann], pace="called", card_seconds=30, rounds=1)
    with running_bot(site, path.rpartition("/")[2]) as bot:
        bot.stdin.close()
        olga.post(f"{path}/start")
        skip_pause(site, path)
        entry = entry_of(ann, path)
        with ann.socket(entry) as socket:
            for n, cell in enumerate(["a1", "b1", "c1"]):
                socket.until("called", n=n)
                ann.do("place", entry, n=n, cell=cell)
        ann.do("finish", entry)
        played = bot.stdout.readline().split("/")[-2]
    until(lambda: olga.get(path)["state"] == "over", "the end")
    assert [move["missed"] for move in olga.duel(played)["runs"][0]["moves"]] == [False] * 50
