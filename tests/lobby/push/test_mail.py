import re
from email import message_from_bytes

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from games import players
from games.models import Job, Player
from lobby.accounts import changes
from lobby.inbox.notices import mark_duel_read
from tests.support.bots import PASSWORD
from tests.support.duels import play, seated, table


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


@pytest.fixture
def mailoutbox(db, mailoutbox):
    """Setting up the database replaces the outbox, so that must come first."""
    return mailoutbox


@pytest.fixture
def asked(settings, alice, signed_in, wait):
    """Alice's browser, once she has asked for mail."""
    settings.MAIL_CONFIGURED = True
    changes.set_email(alice, "alice@example.org")
    client = signed_in(alice)
    assert "A link is on its way" in client.post("/account/mail/on/", follow=True).text
    wait()
    return client


@pytest.fixture
def confirmed(mailoutbox, asked):
    assert "Your address is confirmed" in asked.post(link_in(mailoutbox.pop()), follow=True).text
    return asked


def test_only_a_confirmed_address_gets_notices(mailoutbox, asked, alice, bob, wait):
    link = link_in(mailoutbox.pop())
    table(bob, invite=alice.name)
    wait(), wait(minutes=2)
    assert not mailoutbox
    asked.post(link)
    asked.post("/account/email/", {"email": "other@example.org", "password": PASSWORD})
    table(bob, invite=alice.name)
    wait(), wait(minutes=2)
    assert "until you confirm your address" in asked.get("/account/").text
    [confirming] = mailoutbox
    asked.post(link_in(confirming))
    duel = table(bob, invite=alice.name)
    wait(), wait(minutes=2)
    assert [mail.to for mail in mailoutbox] == [["other@example.org"]] * 2
    assert f"/duels/{duel}/" in mailoutbox[1].body


@pytest.mark.parametrize("as_guest", [False, True])
@pytest.mark.parametrize("terms", [{"rated": False}, {"rated": False, "max_rating": 1400}, {}])
def test_an_invitation_opened_in_another_browser_offers_to_sign_in_first(
    mailoutbox, confirmed, signed_in, alice, bob, wait, terms, as_guest
):
    Player.objects.filter(pk=alice.pk).update(rating=1300)
    duel = table(bob, invite=alice.name, **terms)
    wait(), wait(minutes=2)
    browser = signed_in(players.new_guest()) if as_guest else Client()
    page = browser.get(link_in(mailoutbox.pop())).text
    login, label = re.search(
        r'(?s)id="table-ask".*?<(?:a|button) .*?href="(.*?)">(.*?)<', page
    ).groups()
    assert label.strip() == "Sign in as alice"
    back = browser.post(login, {"username": "alice", "password": PASSWORD}, follow=True)
    assert "bob invites you" in back.text
    assert "Sign in as" not in back.text
    browser.post(f"/duels/{duel}/accept/")
    assert alice.runs.get().duel_id == duel


def test_nobody_is_offered_to_sign_in_as_a_guest(client, bob):
    duel = table(bob, invite=players.new_guest().name, rated=False)
    page = client.get(f"/duels/{duel}/").text
    assert (">Accept<" in page, "Sign in as" in page) == (True, False)


def test_at_most_one_mail_an_hour_with_what_is_still_unread(
    mailoutbox, confirmed, alice, bob, carol, wait
):
    first = table(bob, invite=alice.name)
    wait(), wait(minutes=2)
    assert [(mail.to, link_in(mail)) for mail in mailoutbox] == [
        (["alice@example.org"], f"http://testserver/duels/{first}/")
    ]
    second, read = table(carol, invite=alice.name), table(bob, invite=alice.name)
    play(third := seated(alice, bob), bob)
    wait(), wait(minutes=58)
    mark_duel_read(alice.pk, read)
    assert len(mailoutbox) == 1
    wait(minutes=3), wait(hours=2)
    assert (len(mailoutbox), Job.objects.count()) == (2, 0)
    assert re.findall(r"/duels/(\w+)/", mailoutbox[1].body) == [third, second]


def test_one_click_unsubscribes_with_no_cookie(mailoutbox, confirmed, alice, bob, wait):
    table(bob, invite=alice.name)
    wait(), wait(minutes=2)
    sent = message_from_bytes(mailoutbox.pop().message().as_bytes())
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(r"\s*<(\S+)>", sent["List-Unsubscribe"])[1]
    program, form = Client(enforce_csrf_checks=True), {"List-Unsubscribe": "One-Click"}
    assert program.get(link).status_code == 200
    assert program.post(link[:-2], form).status_code == 403
    assert "You are told by mail" in confirmed.get("/account/").text
    assert [program.post(link, form).status_code for _ in range(2)] == [200, 200]
    table(bob, invite=alice.name)
    wait(), wait(hours=2)
    assert not mailoutbox


def test_a_failed_mail_is_sent_later_in_the_players_language(
    mailoutbox, confirmed, alice, bob, wait, monkeypatch
):
    def fail(message):
        raise TimeoutError

    french = {"Accept-Language": "fr"}
    confirmed.post("/account/notifications/", {"wanted": "invitation"}, headers=french)
    table(bob, invite=alice.name)
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", fail)
        wait(), wait(minutes=2)
    wait(minutes=1)
    assert [mail.subject for mail in mailoutbox] == ["Vous avez une invitation · Solitaire Poker"]


def test_the_daily_reminder_is_mailed_once_a_day(mailoutbox, confirmed, alice, bob, wait, clock):
    clock.set(clock.now.replace(hour=23))
    confirmed.post("/account/notifications/", {"wanted": ["daily", "invitation"]})
    wait(hours=14), wait(minutes=2)
    table(bob, invite=alice.name)
    wait(), wait(hours=2)
    assert ["/daily/" in mail.body for mail in mailoutbox] == [True, False]


def test_a_site_without_mail_offers_none(alice, signed_in):
    client = signed_in(alice)
    assert "by mail" not in client.get("/account/").text
    assert "This site sends no mail" in client.post("/account/mail/on/").text
