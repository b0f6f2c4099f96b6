import pytest

from games import duels, players
from lobby.accounts import changes, export
from lobby.push.models import Preferences, Subscription
from lobby.push.web import services
from tests.lobby.push.stand_in import StandIn
from tests.support.bots import PASSWORD
from tests.support.duels import table

NEW = "a straight beats a flush"


def test_the_allow_list_on_text_alone(settings):
    settings.PUSH_ORIGINS = ["https://push.example.org:8443"]
    good = {
        "https://fcm.googleapis.com/fcm/send/a:b": "https://fcm.googleapis.com",
        "https://Android.googleapis.com:443/x": "https://android.googleapis.com",
        "https://updates.push.services.mozilla.com/x": "https://updates.push.services.mozilla.com",
        "https://jmt17.google.com/fcm/send/a:b": "https://jmt17.google.com",
        "https://web.push.apple.com/x": "https://web.push.apple.com",
        "https://wns2-par02p.notify.windows.com/w/?t=%2b": "https://wns2-par02p.notify.windows.com",
        "https://push.example.org:8443/x": "https://push.example.org:8443",
    }
    assert {address: services.allowed(address).origin for address in good} == good
    bad = [
        "",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://fcm.googleapis.com\\@example.org/x",
        "https://example.org/.push.apple.com",
        "https://example.org#.push.apple.com/",
        "https://notpush.apple.com/x",
        "https://.push.apple.com/x",
        "https://sites.google.com/x",
        "https://storage.googleapis.com/x",
        "https://fcm.googleapis.com/x\r\nHost: example.org",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapis.com/é",
        "https://push.example.org/x",
        "http://push.example.org:8443/x",
    ]
    assert [address for address in bad if services.allowed(address)] == []


def test_another_port_is_refused_and_no_redirect_leads_there(api, alice, bob, subscribe, wait):
    with StandIn() as other:
        elsewhere = other.device()
        assert api(alice).post("/me/push", **elsewhere.subscription)["code"] == "invalid"
        device = subscribe(alice, (307, {"Location": elsewhere.endpoint}))
        table(bob, invite=alice.name)
        wait(), wait(minutes=1)
        assert (device.kinds, other.connections) == (["invited"], 0)


def test_an_origin_that_leaves_the_list_gets_nothing(alice, bob, subscribe, wait, settings):
    device, settings.PUSH_ORIGINS = subscribe(alice), []
    table(bob, invite=alice.name)
    wait()
    assert device.kinds == []


def test_bad_keys_and_visitors_are_refused(api, alice, service):
    body = service.device().subscription
    for wrong in {"auth": "AAAA"}, {"auth": "é" * 22}, {"p256dh": "B" + "A" * 86}, {"p256dh": ""}:
        answer = api(alice).post("/me/push", **body | {"keys": body["keys"] | wrong})
        assert answer["code"] == "invalid"
    assert api().post("/me/push", **body)["code"] == "unauthorized"
    assert not Subscription.objects.exists()


@pytest.mark.storage
def test_an_endpoint_has_one_owner_and_a_player_ten_endpoints(api, alice, bob, service):
    devices, hers = [service.device() for _ in range(11)], api(alice)
    for device in *devices, devices[-1]:
        assert hers.post("/me/push", **device.subscription) == {}
    kept = Subscription.objects.order_by("pk").values_list("endpoint", flat=True)
    assert list(kept) == [device.endpoint for device in devices[1:]]
    api(bob).post("/me/push", **devices[1].subscription)
    known = [hers.post("/me/push/check", endpoint=d.endpoint)["subscribed"] for d in devices[:3]]
    assert known == [False, False, True]
    for device in devices[1:]:
        assert hers.post("/me/push/remove", endpoint=device.endpoint) == {}
    assert Subscription.objects.get().player == bob


def test_signing_out_ends_that_browsers_subscription_alone(alice, bob, subscribe, wait):
    phone, laptop = subscribe(alice), subscribe(alice)
    table(bob, invite=alice.name)
    laptop.client.post("/logout/")
    wait()
    assert (phone.kinds, laptop.kinds) == (["invited"], [])


def test_a_guests_subscription_lasts_through_signing_up_until_signing_out(bob, subscribe, wait):
    device = subscribe(players.new_guest())
    device.client.post("/signup/", {"username": "dora", "password": PASSWORD})
    table(bob, invite="dora")
    wait()
    assert device.kinds == ["invited"]
    device.client.post("/logout/")
    assert not Subscription.objects.exists()


def test_signing_in_as_another_ends_it(alice, subscribe):
    device = subscribe(players.new_guest())
    device.client.post("/login/", {"username": "alice", "password": PASSWORD})
    assert not Subscription.objects.exists()


def test_a_new_password_ends_those_of_browsers_and_tokens(
    api, alice, bob, service, subscribe, wait
):
    by_cookie, by_token = subscribe(alice), service.device()
    api(alice).post("/me/push", **by_token.subscription)
    changes.set_password(alice, NEW)
    table(bob, invite=alice.name)
    wait()
    assert (by_cookie.kinds, by_token.kinds, Subscription.objects.count()) == ([], [], 0)


@pytest.mark.parametrize("close", [changes.ban, changes.delete])
def test_a_ban_or_a_deletion_ends_it(alice, bob, subscribe, wait, close):
    device = subscribe(alice)
    [listed] = export.data_of(alice)["notifications"]["subscriptions"]
    assert listed["endpoint"] == device.endpoint
    duels.open_table(bob, invite=alice.name)
    close(alice)
    wait()
    assert (device.kinds, Subscription.objects.count(), Preferences.objects.count()) == ([], 0, 0)
