"""What the lobby's page says to each viewer."""

import re

from django.urls import reverse
from django.utils.html import strip_tags

from games import duels, players
from games.models import Duel, Player
from tests.support.duels import SEED, begin, finished, play, seated, table


def text(html):
    return " ".join(strip_tags(html).split())


def rows(client, name):
    page = client.get("/").text
    listed = re.search(rf'data-list="{name}">(.*?)</ul>', page, re.DOTALL)[1]
    return [text(row) for row in re.findall(r"<li.*?</li>", listed, re.DOTALL)]


def beat(player, level):
    duel_id = duels.open_house_duel(player, level).id
    Duel.objects.filter(pk=duel_id).update(seed=SEED)
    play(duel_id, player)
    duels.store_house_run(duel_id, ["a1"])


def test_a_keen_player_takes_one_row_and_the_rest_is_a_link_away(api, signed_in, alice, bob):
    table(bob)
    for _ in range(22):
        play(table(alice), alice, ["a1"])
    assert rows(signed_in(bob), "tables") == [
        "alice 1500? Rated Has begun +21 Tables opened by alice Accept",
        "bob 1500? Rated Your table",
    ]
    assert rows(signed_in(alice), "mine") == ["22 tables played Each waits for an opponent See"]
    assert len(api().every("/tables")) == 23
    first = signed_in(bob).get("/tables/?opener=alice").text
    more = re.search(r'hx-get="(/tables/[^"]+)"', first)[1].replace("&amp;", "&")
    rest = signed_in(bob).get(more, headers={"HX-Request": "true"})
    assert (first.count("data-opener"), rest.text.count("data-opener")) == (20, 2)
    assert "<html" not in rest.text
    assert "HX-Request" in rest["Vary"]


def test_only_i_read_that_my_run_has_ended(client, signed_in, alice, bob):
    begin(duel_id := table(alice), alice)
    assert "Has begun" in rows(signed_in(alice), "tables")[0]
    duels.finish(duel_id, alice)
    assert rows(signed_in(alice), "tables") == ["alice 1500? Rated You have played Your table"]
    assert "You have played" in signed_in(alice).get("/tables/").text
    for other in client, signed_in(bob):
        assert "Has begun" in rows(other, "tables")[0]


def test_a_returning_player_reads_what_waits_before_the_buttons(signed_in, alice, bob, carol):
    client = signed_in(alice)
    assert "Same cards. Best grid wins." in client.get("/").text
    won = finished(alice, bob, rated=False).id
    duels.rematch(won, bob)
    play(seated(carol, alice), carol)
    assert [re.sub(r"Your turn: .* left", "Your turn", row) for row in rows(client, "mine")] == [
        "carol 1500? Your turn Play",
        "bob 1500? Offers you a rematch Friendly Accept",
        "bob 1500? Win 170–0 See",
    ]
    assert rows(signed_in(bob), "mine")[0].startswith("alice 1500? Rematch offered")
    page = client.get("/").text
    assert page.index('data-list="mine"') < page.index("Play now")
    assert "Same cards. Best grid wins." not in page
    assert "You play like Koala. Panda is 130 points away." in text(page)
    assert page.index("Play now") < page.index("Open tables") < page.index("Being played")
    assert re.findall(r"button-(?:primary|brass)", page[page.index("<main") :]) == ["button-brass"]
    assert "data-unread>3<" in page


def test_the_levels_that_i_have_beaten_are_ticked_and_the_next_is_suggested(signed_in, alice):
    beat(alice, 3), beat(alice, 1)
    seats = re.findall(r"<b>(\w+)</b>\s*<span[^>]*>(.*?)</span>", signed_in(alice).get("/").text)
    assert [(name, text(note)) for name, note in seats] == [
        ("Koala", "Beaten"),
        ("Panda", "Level 2"),
        ("Lynx", "Beaten"),
        ("Jaguar", "Try next"),
        ("Dragon", "Level 5"),
    ]
    alice.runs.update(score=1200)
    assert "Dragon Try next" in text(signed_in(alice).get("/").text)


def test_unstarted_duels_against_the_computer_can_be_cancelled(signed_in, alice):
    client = signed_in(alice)
    for level in (1, 2, 3, 4, 5):
        client.post("/new/", {"house": level})
    assert rows(client, "mine")[0] == "Dragon Computer You can play your run now Play"
    page = client.post("/new/", {"house": 1}, follow=True).text
    assert "Play or cancel one first." in page
    assert "house-" not in text(page)
    client.post(re.search(r'formaction="([^"]+/cancel/)"', page)[1], {"next": "lobby"})
    assert client.post("/new/", {"house": 1}).url.startswith("/duels/")


def test_nobody_is_sent_to_sign_up_for_a_table_that_would_refuse_them(client, signed_in, alice):
    capped = table(alice, max_rating=1499)
    for guest in client, signed_in(players.new_guest()):
        assert rows(guest, "tables")[0].endswith("You are too strong")
        assert guest.post(f"/duels/{capped}/accept/").url == f"/duels/{capped}/"
    assert client.post(f"/duels/{table(alice)}/accept/").url.startswith("/signup/")


def test_a_closed_account_is_offered_no_invitation(signed_in, alice, bob):
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    client = signed_in(alice)
    for path in "/", "/players/", "/players/?name=bob", "/players/bob/":
        assert "invite=" not in client.get(path).text
    page = client.get("/new/?invite=bob").text
    assert "That account is closed" in page
    assert 'value="bob"' not in page


def test_the_form_and_the_buttons_post_to_one_address(signed_in, alice, bob):
    def opened(**fields):
        return Duel.objects.get(pk=signed_in(alice).post("/new/", fields).url.split("/")[2])

    assert opened(house="2").house == 2
    assert opened().rated
    duel = opened(invite=" bob ", rated="off", max_rating="1500")
    assert (duel.invited, duel.rated, duel.max_rating) == (bob, False, 1500)
    refused = signed_in(alice).post("/new/", {"max_rating": "x", "invite": "bob"}).text
    assert "Enter a whole number." in refused
    assert 'value="bob"' in refused
    assert "levels 1 to 5" in signed_in(alice).post("/new/", {"house": "9"}, follow=True).text


def test_a_newcomer_is_offered_play_and_learn_before_the_daily_deal(client, db):
    page = client.get("/").text
    buttons = re.findall(r'class="button[^>]*>(.*?)</(?:a|button)>', page.split("<main")[1], re.S)
    first = ["Play now", "Learn to play", "Challenge friends", "Play it", "New game"]
    assert [text(button) for button in buttons[:5]] == first


def test_clubs_are_in_the_bar_and_not_in_the_footer(client, db):
    page = client.get("/").text
    assert 'class="nav-link" href="/clubs/"' in page
    assert "/clubs/" not in page.split("<footer")[1]


def test_a_guest_is_shown_no_api_tokens(signed_in, alice):
    assert "API tokens" not in signed_in(players.new_guest()).get("/account/").text
    assert "Create a token" in signed_in(alice).get("/account/").text


def test_a_challenge_can_be_sent_from_the_screen_after_the_lobby(signed_in, alice):
    page = signed_in(alice).post(reverse("new_challenge"), follow=True).text
    link = alice.entrants.get().tournament.get_absolute_url()
    assert f'data-copy="http://testserver{link}"' in page
