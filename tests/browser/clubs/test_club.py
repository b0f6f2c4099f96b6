import pytest
from playwright.sync_api import expect

from tests.support.browsers import expect_accessible

PHONE = {"width": 390, "height": 844}


@pytest.mark.journey
def test_an_organiser_sets_a_club_up_and_a_visitor_joins_by_its_link(site, new_page):
    desk = new_page(site, site.player(), timezone_id="Europe/Paris")
    desk.goto("/clubs/")
    desk.get_by_role("link", name="Found a club").click()
    desk.get_by_label("Name", exact=True).fill("<b>Aces</b> & eights")
    desk.get_by_role("button", name="Found the club").dblclick()
    expect(desk.locator("h1")).to_have_text("<b>Aces</b> & eights")
    assert desk.url.endswith("-eights/")

    desk.get_by_role("link", name="Weekly tournament").click()
    expect(desk.get_by_label("Time zone")).to_have_value("Europe/Paris")
    desk.get_by_label("Name", exact=True).fill("Friday night")
    desk.get_by_role("button", name="Save").dblclick()
    expect(desk.get_by_text("Every Friday at 20:30 (Europe/Paris)")).to_have_count(1)
    expect_accessible(desk)

    phone = new_page(site, viewport=PHONE, locale="fr-FR")
    phone.goto(desk.locator("#invitation").inner_text())
    expect_accessible(phone)
    phone.get_by_role("button", name="Rejoindre le club").dblclick()
    expect(phone.get_by_text("Vous êtes membre.")).to_be_visible()

    desk.get_by_role("link", name="Skip a date").click()
    desk.get_by_role("button", name="Skip", exact=True).nth(1).click()
    expect(desk.get_by_role("button", name="Restore")).to_have_count(1)
    desk.goto(f"{phone.url}seasons/new/")
    desk.set_viewport_size(PHONE)
    first, last = (desk.get_by_label(day).bounding_box() for day in ("First day", "Last day"))
    assert first["x"] == last["x"]
    desk.goto(f"{phone.url}members/")
    desk.get_by_role("button", name="Manage guest").click()
    desk.get_by_role("button", name="Remove from the club").click()
    expect(desk.get_by_text("is removed, and stays out")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("Un organisateur vous a exclu de ce club.")).to_be_visible()
