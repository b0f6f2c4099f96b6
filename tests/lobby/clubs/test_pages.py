from django.test import Client

from lobby.clubs.models import Club

URL = "/clubs/les-carres"


def test_a_season_is_made_renamed_once_over_and_deleted(signed_in, club, olga):
    client = signed_in(olga)
    form = {"name": "Spring", "first_day": "2020-03-01", "last_day": "2020-05-31", "zone": "UTC"}
    client.post(f"{URL}/seasons/new/", form)
    again = client.post(f"{URL}/seasons/new/", form | {"name": "Summer"}).text
    assert "overlap the season “Spring”" in again
    assert 'value="Summer"' in again
    page = club.seasons.get().get_absolute_url()
    client.post(f"{page}edit/", {"name": "First spring"})
    assert "First spring" in Client().get(page).text
    client.post(f"{page}edit/", {"delete": ""})
    assert Client().get(page).status_code == 404


def test_a_club_is_reworded_opened_left_and_closed(signed_in, club, olga, carol):
    organiser, joiner = signed_in(olga), signed_in(carol)
    words = {"name": "Aces", "description": "<i>\r\n" + "x" * 996, "open": "on"}
    assert "&lt;i&gt;\nxxx" in organiser.post(f"{URL}/settings/", words, follow=True).text
    refused = organiser.post(f"{URL}/settings/", words | {"name": "a\u202eb"}).text
    assert refused.count("plain text of 1 to 60") == 1
    joiner.post(f"{URL}/")
    assert club.role_of(carol) == "member"
    joiner.post(f"{URL}/leave/")
    assert club.role_of(carol) is None
    assert organiser.post(f"{URL}/settings/", {"delete": ""}).url == "/clubs/"
    assert not Club.objects.exists()
    assert joiner.get(f"{URL}/").status_code == 404
