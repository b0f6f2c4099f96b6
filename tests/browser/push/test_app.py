"""The app and its service worker, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.lobby.push.stand_in import StandIn
from tests.support.browsers import expect_accessible, installed, sign_in
from tests.support.waiting import until

CONTROLLED = "navigator.serviceWorker.controller?.state === 'activated'"
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body, data }) => [title, body, data.url])"""
# Chromium would subscribe at Google's service, so this one step is played for it.
SUBSCRIBES_AS = """{
    const json = %s;
    const held = () => localStorage.held ? {
        endpoint: json.endpoint,
        options: { applicationServerKey: Uint8Array.from(localStorage.held.split(",")) },
        toJSON: () => json,
        unsubscribe: async () => localStorage.removeItem("held"),
    } : null;
    PushManager.prototype.getSubscription = async () => held();
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.held = applicationServerKey;
        return held();
    };
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => ((window.asked = true), ask.call(Notification));
}"""


@pytest.fixture
def profile(browser, tmp_path):
    """A browser with a profile. A private window can install nothing and shows no notification."""
    contexts, faults = [], []

    def open_on(site):
        context = browser.browser_type.launch_persistent_context(
            tmp_path,
            executable_path=installed(),
            channel=None if installed() else "chromium",
            args=["--disable-background-networking", "--disable-component-update"],
            base_url=site.url,
            locale="en-GB",
            permissions=["notifications"],
        )
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        return context

    yield open_on
    for context in contexts:
        context.close()
    assert not faults


def test_the_app_installs_tells_a_player_who_has_left_and_outlasts_its_server(new_site, profile):
    with StandIn() as service:
        site, device = new_site(PUSH_ORIGINS=service.origin), service.device()
        alice, bob, context = site.player("alice"), site.player("bob"), profile(site)
        context.add_init_script(SUBSCRIBES_AS % json.dumps(device.subscription))
        sign_in(context, "alice")
        [page], duel = context.pages, alice.open()
        alice.do("start", duel)
        page.goto(f"/duels/{duel}/")
        until(lambda: page.evaluate(CONTROLLED), "the worker")
        tools = context.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}

        # The offer arrives in a fragment, and the browser asks only after a tap.
        alice.do("finish", duel)
        offer = page.get_by_role("button", name="Tell me when someone has played")
        expect(offer).to_be_visible()
        assert not page.evaluate("window.asked")
        offer.dblclick()
        expect(page.get_by_text("Notifications are on for this device.")).to_be_visible()

        # She sees this result at the table, and the invitation in the lobby.
        bob.do("accept", duel)
        bob.play(duel, [])
        until(lambda: page.title() and alice.get("/inbox")["items"][0]["read"], "the reading")
        page.goto("/")
        expect(page.locator("[data-inbox=live]")).to_be_attached()
        with page.expect_response("**/me/push/seen"):
            bob.open(invite="alice")
        page.goto("about:blank")
        missed = bob.open(invite="alice")
        until(lambda: device.received, "the push")
        assert [message["url"] for message in device.received] == [f"/duels/{missed}/"]

        page.goto("/account/")
        expect(page.get_by_role("button", name="Stop on this device")).to_be_visible()
        expect_accessible(page)
        show_and_tap(context, page, site, device.received[0])

        lobby, unsent = context.new_page(), "may not have been done"
        lobby.goto("/")
        site.stop()
        lobby.get_by_role("button", name="Play now").click()
        expect(lobby.get_by_text(unsent)).to_be_visible()
        page.goto("/rules/")
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
        expect(page.get_by_text(unsent)).to_be_hidden()
        site.start()
        # The form is offered again, and is not sent behind the player's back.
        expect(lobby.get_by_role("button", name="Play now")).to_be_visible()
        assert lobby.url == f"{site.url}/"
        lobby.close()
        expect(page.locator(".site-header")).to_be_visible()
        assert page.url == f"{site.url}/rules/"
        assert page.evaluate("caches.keys()") == []

        page.goto("/account/")
        page.get_by_role("button", name="Sign out").click()
        expect(page).to_have_url(f"{site.url}/")
        until(lambda: page.evaluate("!localStorage.held"), "the browser to unsubscribe")


def test_the_switch_says_on_only_while_the_server_has_the_subscription(new_site, profile):
    with StandIn() as service:
        site, device = new_site(PUSH_ORIGINS=service.origin), service.device(410)
        alice, bob, context = site.player("alice"), site.player("bob"), profile(site)
        context.add_init_script(SUBSCRIBES_AS % json.dumps(device.subscription))
        sign_in(context, "alice")
        [page] = context.pages

        def is_kept():
            return alice.post("/me/push/check", endpoint=device.endpoint)["subscribed"]

        page.goto("/account/")
        page.get_by_role("button", name="Notify me on this device").click()
        expect(page.get_by_text("Notifications are on")).to_be_visible()
        page.goto("about:blank")
        bob.open(invite="alice")
        until(lambda: not is_kept(), "the push service to end it")

        page.route("**/me/push", lambda route: route.abort())
        page.goto("/account/")
        expect(page.get_by_text("Notifications are off")).to_be_visible()
        page.unroute("**/me/push")
        page.reload()
        expect(page.get_by_text("Notifications are on")).to_be_visible()
        assert is_kept()


def show_and_tap(context, page, site, message):
    tools, registrations = context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    until(lambda: page.title() and registrations, "the registration")
    target = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
    for title in message["title"], "A newer one":
        data = json.dumps(message | {"title": title})
        tools.send("ServiceWorker.deliverPushMessage", target | {"data": data})
        shown = [[title, "bob invites you to a duel.", message["url"]]]
        until(lambda shown=shown: page.evaluate(SHOWN) == shown, title)

    # Only a real tap may open a window, so the worker's request for one is what is checked.
    opened = context.service_workers[-1].evaluate("""async () => {
        const [notification] = await registration.getNotifications();
        const event = new NotificationEvent("notificationclick", { notification });
        event.waitUntil = () => {};
        return new Promise((resolve) => {
            clients.openWindow = resolve;
            dispatchEvent(event);
        });
    }""")
    assert opened == site.url + message["url"]
    until(lambda: page.evaluate(SHOWN) == [], "the notification to close")


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "starts with https"),
        (
            "delete window.PushManager;"
            "Object.defineProperty(navigator, 'userAgent', { value: 'iPhone' });"
            "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })",
            "Add to Home Screen",
        ),
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "are blocked"),
    ],
    ids=["plain HTTP", "iOS", "blocked"],
)
def test_where_push_cannot_work_the_page_says_what_would_help(site, new_page, script, advice):
    page = new_page(site, site.player(), service_workers="allow")
    page.add_init_script(script)
    page.goto("/account/")
    expect(page.get_by_text(advice)).to_be_visible()
