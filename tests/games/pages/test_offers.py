"""A table offers only what can work, and says what is true."""

import pytest

from games import duels
from games.models import Duel
from lobby.accounts.changes import ban
from lobby.moderation import manners
from tests.support.duels import finished, play, seated, table


def test_a_declined_rematch_is_offered_again(look, alice, bob):
    duel_id = finished(alice, bob).id
    rematch = duels.rematch(duel_id, alice).id
    assert "Rematch offered" in look(duel_id, alice).text
    duels.decline(rematch, bob)
    assert "Rematch New game" in look(duel_id, alice).text
    duels.rematch(duel_id, alice)
    assert "Rematch offered" in look(duel_id, bob, "?parts").text


def test_nothing_is_offered_against_a_player_who_has_gone(look, alice, bob):
    def offered():
        text = look(duel_id, bob).text + look(duel_id).text
        return [offer in text for offer in ("Rematch", "Invite alice", "Challenge alice")]

    duel_id = finished(alice, bob).id
    assert all(offered())
    ban(alice)
    assert not any(offered())
    assert "Play again" in look(duel_id, bob).text


@pytest.mark.parametrize(("maximum", "offered"), [(1499, False), (1500, True)])
def test_signing_up_is_offered_only_if_it_gives_the_seat(look, alice, maximum, offered):
    text = look(table(alice, max_rating=maximum)).text
    assert ("Sign up to accept" in text, "is above this" in text) == (offered, not offered)


def test_a_duel_with_the_computer_is_cancelled_before_its_start(look, client, alice):
    duel_id = duels.open_house_duel(alice, 3).id
    page = look(duel_id, alice)
    assert "You play against Lynx. Cancel table" in page.text
    assert "house" not in page.text.replace("Full house", "")
    client.force_login(alice)
    client.post(f"/duels/{duel_id}/cancel/")
    assert "This table was cancelled Play again" in look(duel_id, alice).text


def test_a_ban_is_not_called_an_outage_or_an_absence(clock, look, alice, bob):
    unplayed = seated(alice, bob)
    play(unplayed, alice)
    play(lost := seated(alice, bob), alice)
    ban(alice)
    play(lost, bob, ())
    assert "no longer rated: a player was banned" in look(lost, bob).text
    clock.advance(days=2)
    assert Duel.objects.get(pk=unplayed).outcome == "void"
    assert "No result: a player was banned" in look(unplayed, bob).text


def test_a_report_names_the_player(look, client, alice, bob):
    duel_id = seated(alice, bob)
    assert "Report alice" not in (page := look(duel_id, alice)).text
    assert f"/report/?duel={duel_id}&amp;player=bob" in page.html
    assert "Report alice Report bob" in look(duel_id).text


def test_nobody_is_offered_a_player_whom_they_have_blocked(look, client, alice, bob, carol):
    def offered(viewer):
        client.force_login(viewer)
        at_table, invitation = look(duel_id, viewer).text, f'data-invite="{alice.pk}"'
        return {
            "Rematch" in at_table or "Challenge alice" in at_table,
            "Invite alice" in at_table,
            "alice" in client.get("/names/?invite=al").text,
            "alice" in client.get("/api/v1/names?prefix=al").text,
            invitation in client.get("/players/?name=al").text,
            invitation in client.get("/").text,
        }

    duel_id = finished(alice, bob).id
    # Being blocked does not show.
    manners.block(alice, bob)
    for viewer in bob, carol:
        assert offered(viewer) == {True}
        manners.block(viewer, alice)
        assert offered(viewer) == {False}
    assert 'href="/players/alice/"' in client.get("/players/?name=al").text
