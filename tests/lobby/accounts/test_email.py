"""An address serves only once the account's owner has shown that they read it."""

import re
import time

import pytest
from django.core import mail as django_mail
from django.test import Client

from games.models import Player
from lobby.accounts import changes, confirmation
from lobby.push.models import Mailing
from tests.lobby.accounts.test_recovery import deliver
from tests.support.bots import PASSWORD


@pytest.fixture(autouse=True)
def with_mail(db, settings):
    settings.MAIL_CONFIGURED = True


def mailed():
    """Each new mail's recipient and link."""
    django_mail.outbox = []
    deliver()
    return [(mail.to[0], re.search(r"http\S+", mail.body)[0]) for mail in django_mail.outbox]


def save(browser, email):
    return browser.post("/account/email/", {"email": email, "password": PASSWORD}, follow=True)


def resets(email, **request):
    Client().post("/password/", {"email": email}, **request)
    return mailed()


def test_a_stranger_who_gets_the_link_by_a_typing_mistake_gains_nothing(signed_in, alice, bob):
    assert "on its way to alise@example.org" in save(signed_in(alice), "alise@example.org").text
    [(to, link)] = mailed()
    changes.set_email(bob, to)
    for stranger in Client(), signed_in(bob):
        assert "sign in to the account" in stranger.get(link).text
        assert stranger.post(link).status_code == 403
    assert resets(to) == []
    assert not Player.objects.filter(email_confirmed=True).exists()


def test_the_owner_confirms_from_any_browser_and_again_after_a_change(api, alice):
    api(alice).post("/me/email", email="alice@example.org", password=PASSWORD)
    [(to, link)], browser = mailed(), Client()
    login = re.search(r'button-primary" href="(/login/.*?)"', browser.get(link).text)[1]
    page = browser.post(login, {"username": "alice", "password": PASSWORD}, follow=True)
    assert "Confirm my address" in page.text
    assert resets(to) == []
    assert "Your address is confirmed" in browser.post(link, follow=True).text
    assert "Saved." in save(browser, " alice@EXAMPLE.org").text
    [(__, reset)] = resets(to)
    save(browser, "other@example.org")
    assert [to for to, __ in mailed()] == ["other@example.org"]
    assert "has changed" in browser.post(link, follow=True).text
    assert "has expired" in Client().get(reset, follow=True).text
    assert resets(to) == resets("other@example.org") == []


def test_an_old_link_is_refused_and_another_can_be_asked_for(signed_in, alice, monkeypatch):
    save(browser := signed_in(alice), "alice@example.org")
    [(__, old)], later = mailed(), time.time() + confirmation.LINK_LASTS.total_seconds() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    page = browser.post(old, follow=True).text
    assert "too old" in page
    browser.post(re.search(r'formaction="([^"]+)">\s*Send a new link', page)[1])
    [(__, new)] = mailed()
    browser.post(new)
    assert Player.objects.get().email_confirmed


def test_an_address_that_is_corrected_at_once_gets_the_only_link(signed_in, alice):
    for email in "alise@example.org", "alice@example.org":
        save(signed_in(alice), email)
    assert [to for to, __ in mailed()] == ["alice@example.org"]


def test_an_address_is_not_changed_if_its_link_cannot_be_sent(signed_in, alice, settings):
    settings.RATE_LIMITS, browser = True, signed_in(alice)
    for _ in range(10):
        Client(REMOTE_ADDR="192.0.2.7").post("/password/", {"email": "busy@example.org"})
    page = save(browser, "busy@example.org")
    assert (page.status_code, Player.objects.get().email) == (429, "")
    assert "Send a new link" not in page.text


@pytest.mark.storage
@pytest.mark.parametrize(
    "spellings",
    [
        ["café.example", "xn--caf-dma.example", "CAFÉ.example", "cafe\u0301.example"],
        ["straße.example", "XN--strae-oqa.example"],
    ],
)
def test_every_spelling_of_a_domain_is_one_address(alice, spellings):
    for saved in spellings:
        changes.set_email(alice, "")
        changes.set_email(alice, f"alice@{saved}")
        confirmation.confirm(alice)
        assert alice.email == f"alice@{spellings[0]}"
        for asked in spellings:
            assert [to for to, __ in resets(f"Alice@{asked}")] == [f"alice@{spellings[1].lower()}"]


@pytest.mark.parametrize("email", ["alice", "a@", "a@xn--.org", "a@b..org", "é@example.org"])
def test_what_is_no_address_is_refused(api, alice, email):
    refusal = api(alice).post("/me/email", email=email, password=PASSWORD)
    assert refusal["message"] == "That is not an email address."


@pytest.mark.parametrize(
    ("host", "proxies", "origins", "expected"),
    [
        ("poker.example:8000", [], [], "http://poker.example:8000"),
        ("poker.example:6666", [], [], "http://poker.example:8000"),
        ("poker.example", [], [], "http://poker.example"),
        ("poker.example:6666", ["a proxy"], ["https://*.example"], "http://poker.example"),
        ("poker.example:6666", [], ["http://poker.example:81"], "http://poker.example:81"),
        ("b.example:82", [], ["http://a.example", "http://b.example:82"], "http://b.example:82"),
    ],
)
def test_no_request_chooses_the_port_of_a_link(
    signed_in, alice, settings, host, proxies, origins, expected
):
    settings.TRUSTED_PROXIES, settings.CSRF_TRUSTED_ORIGINS = proxies, origins
    request, browser = {"HTTP_HOST": host, "SERVER_PORT": "8000"}, signed_in(alice)
    browser.post("/account/email/", {"email": "a@example.org", "password": PASSWORD}, **request)
    [(to, confirming)] = mailed()
    browser.post(confirming.removeprefix(expected))
    browser.post("/account/mail/on/", **request)
    [(__, reset)] = resets(to, **request)
    links = confirming, reset, Mailing.objects.get().origin + "/"
    assert all(link.startswith(f"{expected}/") for link in links)
