"""A table says what has happened, and its header keeps the way back to it."""

import re

from games import players
from lobby.accounts import changes
from tests.support.bots import PASSWORD
from tests.support.duels import begin, finished, seated, table


def test_declining_is_confirmed(client, alice, bob):
    duel_id = table(alice, invite="bob")
    client.force_login(bob)
    page = client.post(f"/duels/{duel_id}/decline/", follow=True)
    assert "You have declined the invitation from alice." in page.text


def test_a_player_banned_in_mid_run_is_told_on_every_page(client, settings, alice, bob):
    settings.SITE_CONTACT = "club@example.org"
    begin(duel_id := seated(alice, bob), alice)
    client.force_login(alice)
    changes.ban(alice)
    told = "A moderator has banned this account. To ask why, contact club@example.org."
    assert all(told in client.get(path).text for path in ("/", f"/duels/{duel_id}/"))
    changes.unban(alice)
    assert told not in client.get("/").text
    changes.delete(alice)
    assert told not in client.get("/").text


def test_the_header_leads_back_to_the_table(client, alice):
    def followed(label, page):
        [address] = re.findall(rf'class="nav-link[^"]*" href="([^"]*)">{label}<', page.text)
        return client.get(address)

    path = f"/duels/{table(alice)}/"
    form = followed("Sign in", followed("Sign in", client.get(path)))
    assert f'name="next" value="{path}"' in form.text
    assert 'name="next" value=""' in followed("Sign in", client.get("/signup/")).text
    client.force_login(players.new_guest())
    assert f'name="next" value="{path}"' in followed("Sign up", client.get(path)).text
    fields = {"username": "Zoé", "password": PASSWORD, "next": path}
    assert client.post("/signup/", fields).url == path


def test_an_old_duel_shows_the_ratings_that_it_changed(look, client, alice, bob):
    first = finished(alice, bob).id
    finished(alice, bob)
    assert "alice 1500 170 Rating change: +162" in look(first).text
    assert "bob 1500 0 Rating change: −162" in look(first).text
    history = re.findall(r'small number">(\S+)</span>', client.get("/players/alice/").text)
    assert history == ["1338", "1500"]
    run = client.get(f"/api/v1/duels/{first}").json()["runs"][1]
    assert run["rating"] < run["rating_before"] + run["rating_change"] == 1338
