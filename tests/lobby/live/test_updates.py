"""What the lobby's socket sends, and to whom."""

import pytest

from games import players
from lobby.live.shared import SharedLists
from lobby.tables import fragments
from lobby.tables.shared_rows import shared_rows
from tests.support.bots import TOP_ROW, Socket
from tests.support.duels import table
from tests.support.loops import finish


def until_listed(socket, name, text):
    while text not in (rows := socket.next().get("lists", {}).get(name, "")):
        pass
    return rows


@pytest.mark.storage
def test_each_viewer_hears_in_their_language_and_only_their_own_news(site):
    alice, bob = site.player(), site.player()
    with (
        Socket(site, "/ws/lobby/", {"Accept-Language": "fr"}) as visitor,
        Socket(site, "/ws/inbox/", bob.headers) as bell,
    ):
        assert bell.next() == {"type": "inbox", "unread": [], "latest": None}
        duel_id = alice.open(invite=bob.name)
        assert f"Invite {bob.name}" in until_listed(visitor, "tables", duel_id)
        told = bell.next()
        assert told["unread"] == [duel_id]
        assert f"{alice.name} invites you" in told["latest"]["html"]
        alice.play(duel_id, TOP_ROW[:5])
        bell.send("read", duel=duel_id)
        # The next message: the invitee heard nothing of the sealed run.
        assert bell.next()["unread"] == []
    assert not [text for text in visitor.heard if '"inbox"' in text]


@pytest.mark.storage
def test_a_tables_socket_carries_the_inbox_only_when_asked(site):
    alice, bob = site.player(), site.player()
    duel_id = alice.open()
    path = f"/ws/duels/{duel_id}/"
    with Socket(site, path, alice.headers) as page, Socket(site, path, alice.headers) as program:
        page.send("inbox")
        assert page.until("inbox")["unread"] == []
        bob.do("accept", duel_id)
        told = page.until("inbox")
        # The table says it for itself, so there is no toast to word.
        assert (told["unread"], told["latest"].get("html")) == ([duel_id], None)
        page.send("read", duel=duel_id)
        assert page.until("inbox")["unread"] == []
        elsewhere = bob.open(invite=alice.name)
        told = page.until("inbox")
        assert told["unread"] == [elsewhere]
        assert f"{bob.name} invites you" in told["latest"]["html"]
        page.send("sync")
        assert {page.next()["type"], page.next()["type"]} == {"duel", "inbox"}
        program.send("sync")
        assert {message["type"] for message in program.drain()} == {"duel"}


def test_my_own_list_follows_a_duel_that_leaves_me_no_notice(site):
    alice = site.player()
    with Socket(site, "/ws/lobby/", alice.headers) as lobby:
        lobby.until("inbox")
        duel_id = alice.open()
        assert duel_id in lobby.until("inbox")["lists"]["mine"]


def test_a_table_words_the_refusal_of_its_own_invitation(site):
    alice, bob = site.player(), site.player()
    duel_id = alice.open(invite=bob.name)
    with Socket(site, f"/ws/duels/{duel_id}/", alice.headers) as page:
        page.send("inbox")
        page.until("inbox")
        bob.do("decline", duel_id)
        assert bob.name in page.until("inbox")["latest"]["html"]


class Viewer:
    def __init__(self, language):
        self.language, self.heard = language, []

    def push(self, text):
        self.heard.append(text)


def test_changes_are_merged_and_rendered_once_a_language(transactional_db, monkeypatch):
    renders, render = [], fragments.for_pushing
    monkeypatch.setattr(fragments, "for_pushing", lambda lists: renders.append(1) or render(lists))
    monkeypatch.setattr("lobby.live.shared.in_thread", _here)
    lobby, viewers = SharedLists(), [Viewer(language) for language in ("en", "fr") * 10]

    def changed():
        shared_rows.changed(), lobby.changed()

    changed()
    for viewer in viewers:
        lobby.admit(viewer)
    finish(lobby.update())
    ids = []
    for _ in range(5):
        ids.append(table(players.new_guest()))
        changed()
    finish(lobby.update())
    changed()
    finish(lobby.update())
    assert len(renders) == 3 * 2
    for viewer in viewers:
        __, update = viewer.heard
        assert all(duel_id in update for duel_id in ids)
        assert '"results"' not in update


async def _here(work, *arguments, queue):
    return work(*arguments)
