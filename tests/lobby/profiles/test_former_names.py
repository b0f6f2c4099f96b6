"""A name that a player has given up still leads to them."""

from games import players
from lobby.accounts import changes, export
from tests.support.bots import PASSWORD
from tests.support.duels import registered


def test_a_guests_link_outlives_their_sign_up_and_not_their_account(db, client):
    guest = players.new_guest()
    link, name = guest.get_absolute_url(), guest.name
    player = players.sign_up("Zoé", PASSWORD, guest)
    assert client.get(link).url == player.get_absolute_url()
    assert export.data_of(player)["player"]["former_names"] == [name.lower()]
    changes.delete(player)
    assert client.get(link).status_code == 404


def test_a_renamed_player_is_given_their_name_for_their_password(client, signed_in, alice):
    def sign_in(name, password=PASSWORD):
        return client.post("/login/", {"username": name, "password": password})

    moderator = signed_in(registered("mod", is_staff=True))
    for name in ("Alcie", "Alicia"):
        moderator.post(f"/admin/games/player/{alice.pk}/change/", {"name": name})
    hint = "This account is now called Alicia. Sign in with that name."
    assert hint in sign_in("ALICE").text
    assert hint in sign_in("Alcie").text
    assert "do not match" in sign_in("alice", "a wrong guess").text

    newcomer = players.sign_up("alice", "another good password")
    assert client.get("/players/alice/").context["player"] == newcomer
    assert hint in sign_in("alice").text
    assert sign_in("alice", "another good password").status_code == 302
    assert sign_in("Alicia").status_code == 302
