"""A first visit on a slow phone: how soon the lobby shows, and a table's Start takes a press.

Chromium's throttling delays each request by one round trip. It charges nothing for opening a
connection, nor a round trip for a socket's frames, so a real first card comes later than here.
"""

import asyncio
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import report, servers
from tests.support.browsers import launch, sign_in

SCREEN = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
CPU_SLOWDOWN = 4
PATIENCE_MS = 60_000

KNOWS_THE_RULES = "localStorage.setItem('settings', JSON.stringify({introSeen: true}))"
# It runs in the page, so that no time goes in talking to the browser. At each frame it presses
# Skip or Start, if a finger could reach it. Start disables itself when it has taken a press.
IMPATIENT_PLAYER = """
window.visit = new Promise((resolve) => {
  let taken = null;

  function press(selector) {
    const button = document.querySelector(selector);
    if (!button) return false;
    const { x, y, width, height } = button.getBoundingClientRect();
    if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return false;
    button.click();
    return button.ariaDisabled === "true";
  }

  function frame() {
    if (taken === null) {
      press("#intro[open] [data-closes]");
      // Not between the dialog's closing and its close event, where no finger could land.
      const hasSeenRules = document.documentElement?.dataset.introSeen === "true";
      if (hasSeenRules && press("[data-start]")) taken = performance.now();
    } else if (document.querySelector("[data-current-card]")) {
      const fetched = ["navigation", "resource"]
        .flatMap((type) => performance.getEntriesByType(type))
        .filter((entry) => entry.responseEnd <= taken);
      const bytes = fetched.reduce((sum, entry) => sum + entry.transferSize, 0);
      return resolve({ taken, dealt: performance.now(), requests: fetched.length, bytes });
    }
    requestAnimationFrame(frame);
  }

  requestAnimationFrame(frame);
});
"""
LOBBY_LOADED = """() => {
  const [page] = performance.getEntriesByType("navigation");
  const fetched = [page, ...performance.getEntriesByType("resource")];
  return {
    painted: performance.getEntriesByName("first-contentful-paint")[0].startTime,
    loaded: page.loadEventStart,
    bytes: fetched.reduce((sum, entry) => sum + entry.transferSize, 0),
  };
}"""


def _throttled(context):
    page = context.new_page()
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    return page


def _lobby(browser, site):
    """A newcomer opens it with an empty cache."""
    with browser.new_context(base_url=site.url, **SCREEN) as context:
        page = _throttled(context)
        page.goto("/")
        return page.evaluate(LOBBY_LOADED)


def _visit(browser, site, *, knows_the_rules):
    """A seated player opens the table with an empty cache. Times are from navigation start."""
    player = site.player()
    duel_id = site.player().challenge(player)
    with browser.new_context(base_url=site.url, **SCREEN) as context:
        sign_in(context, player.name)
        if knows_the_rules:
            context.add_init_script(KNOWS_THE_RULES)
        context.add_init_script(IMPATIENT_PLAYER)
        page = _throttled(context)
        page.goto(f"/duels/{duel_id}/", wait_until="commit")
        visit = page.evaluate(
            "(ms) => Promise.race([visit, new Promise((giveUp) => setTimeout(giveUp, ms))])",
            PATIENCE_MS,
        )
        shown = visit and page.get_attribute("[data-current-card]", "data-current-card")
    duel = player.duel(duel_id)
    if not shown or shown != duel["runs"][duel["my_seat"]]["card"]:
        raise RuntimeError("a press on Start did not deal the run's first card")
    return visit


def _medians(visits):
    return {key: median(visit[key] for visit in visits) for key in visits[0]}


def _measure(plan):
    with (
        servers.product() as site,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        # The server compiles its templates and compresses its files once.
        _visit(browser, site, knows_the_rules=True)
        _, *visits = (_lobby(browser, site) for _ in range(plan.repeats + 1))
        middle = _medians(visits)
        note = f"loaded at {middle['loaded'] / 1000:.2f} s; {middle['bytes'] / 1000:.0f} kB"
        report.add("slow phone until the lobby shows", f"{middle['painted'] / 1000:.2f} s", note)
        # Closing the how-to-play dialog shields Start for 0.6 s, against a double tap.
        for case, knows in (("no dialog", True), ("how-to-play skipped at once", False)):
            visits = [_visit(browser, site, knows_the_rules=knows) for _ in range(plan.repeats)]
            middle = _medians(visits)
            times = sorted(visit["taken"] / 1000 for visit in visits)
            report.add(
                f"slow phone until Start works, {case}",
                f"{middle['taken'] / 1000:.2f} s",
                f"from {times[0]:.2f} to {times[-1]:.2f}; "
                f"first card at {middle['dealt'] / 1000:.2f} s; "
                f"{middle['requests']:.0f} requests, {middle['bytes'] / 1000:.0f} kB",
            )


async def first_visit(plan):
    await asyncio.to_thread(_measure, plan)
