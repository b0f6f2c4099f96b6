"""Take the README's pictures on a server of its own: `python -m tools.screenshots`."""

import tempfile

from playwright.sync_api import sync_playwright

from games.house.player import choose
from tests.browser.table.table import PHONE, run_of
from tests.support.browsers import launch, sign_in
from tests.support.site import ROOT, Site

IMAGES = ROOT / "docs/images"
DESK = {"viewport": {"width": 1280, "height": 800}}
NAMES = "Hélène", "Marcel", "Ada", "Tomás", "Yuki", "Odile", "Bruno", "Noor"


def play(player, duel_id, level, until=lambda run: False):
    """Play as a house level would, to the end or until the run looks as wanted."""
    player.do("start", duel_id)
    while (run := run_of(player, duel_id))["card"] and not until(run):
        seen = [move["card"] for move in run["moves"]]
        player.place(duel_id, [choose(level, run["board"], run["card"], seen)], len(seen))


def placed(count):
    return lambda run: run["placed"] >= count


def about_to_score(run):
    return run["score"] and run["placed"] < 45 and max(run["previews"].values(), default=0) >= 400


def finished_duel(first, second):
    duel_id = first.challenge(second)
    play(first, duel_id, 5)
    play(second, duel_id, 4)
    return first.duel(duel_id)


def fill_lobby(players):
    _, marcel, ada, tomas, yuki, odile, bruno, noor = players
    finished_duel(ada, bruno)
    finished_duel(yuki, odile)
    watched = tomas.challenge(noor)
    play(tomas, watched, 3)
    play(noor, watched, 3, placed(21))
    play(ada, ada.open(), 3, placed(4))
    odile.open(max_rating=1700)
    bruno.open(rated=False)
    yuki.open(invite=marcel.name)


def challenge(players):
    """Gives the address of one that the first three have played, and the fourth is playing."""
    path = f"/tournaments/{players[0].post('/challenges', rounds=2, name='Cousins')['id']}"
    for player, level in zip(players, (4, 5, 3), strict=False):
        play(player, player.post(f"{path}/play")["id"], level)
    play(players[3], players[3].post(f"{path}/play")["id"], 4, placed(27))
    return f"{path}/"


def main():
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        browser = launch(driver)
        players = [site.player(name) for name in NAMES]
        helene, marcel = players[:2]

        def take(name, path, ready, screen):
            with browser.new_context(base_url=site.url, locale="en-GB", **screen) as context:
                sign_in(context, helene.name)
                page = context.new_page()
                page.goto(path)
                page.wait_for_selector(ready)
                page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")

        fill_lobby(players)
        duel = finished_duel(helene, marcel)
        best = max(duel["runs"][0]["moves"], key=lambda move: move["points"])
        take("replay", f"/duels/{duel['id']}/#move-{best['n'] + 1}", ".is-lit", DESK)
        play(marcel, helene.challenge(marcel), 3)
        players[2].open(invite=helene.name)
        take("lobby", "/", "[data-live]", DESK)

        take("challenge", challenge(players), ".run", DESK)

        # Not every deal leads to a picture worth showing.
        for _ in range(20):
            duel_id = helene.challenge(marcel)
            play(marcel, duel_id, 4, placed(23))
            play(helene, duel_id, 5, about_to_score)
            if run_of(helene, duel_id)["card"]:
                break
        marcel.do("say", duel_id, phrase="good_luck")
        helene.post("/inbox/read")
        connected = '[data-connection="connected"]'
        take("table", f"/duels/{duel_id}/", connected, DESK)
        take("table-phone", f"/duels/{duel_id}/", connected, PHONE | {"device_scale_factor": 2})


if __name__ == "__main__":
    main()
