"""A crowd ends its daily runs within a minute, and each waits for a debrief as the page does."""

import asyncio
import time
from statistics import median

import orjson

from benchmarks import bots, report, servers
from benchmarks.wire import Http, Socket
from games import rules
from games.house.measure import seeds
from games.house.pupil.rules import Lesson, play
from games.pages.polling import at

PATIENCE = 110


async def _at_the_last_card(http, cells, path, **terms):
    token = await bots.guest(http)
    duel = (await http.post(path, token, **terms))["id"]
    socket = await Socket.open(http.port, f"/ws/duels/{duel}/", token)
    frame, _ = await socket.ask({"type": "start"}, b'"type":"duel"')
    while orjson.loads(frame)["runs"][0]["state"] != "playing":
        frame, _ = await socket.expect(b'"type":"duel"')
    runner = bots.Runner(socket, b'%b,"seat":0' % bots.PLACED)
    runner.cells = cells
    await runner.hurry(rules.PILE_SIZE - 1)
    return runner, duel, token


async def _wait(http, seat, delay, path, is_there, pause):
    """The seconds from the last card to an answer that `is_there`."""
    runner, duel, token = seat
    await asyncio.sleep(delay)
    await runner.place()
    ended, tries = time.monotonic(), 0
    while time.monotonic() - ended < PATIENCE:
        try:
            if is_there(await http.get(path.format(duel), token)):
                runner.socket.close()
                return time.monotonic() - ended
        except RuntimeError as error:
            # The last card is acknowledged a moment before its run is stored as done.
            if "not_over" not in str(error):
                raise
        await asyncio.sleep(pause(tries))
        tries += 1
    raise RuntimeError(f"{path} took over {PATIENCE} s")


def _debrief(http, seat, delay):
    return _wait(
        http,
        seat,
        delay,
        "/duels/{}/debrief",
        lambda a: "luck" in a,
        lambda n: at(n)["pause"] / 1000,
    )


def _dragon(http, seat, delay):
    return _wait(http, seat, delay, "/duels/{}", lambda a: a["state"] == "over", lambda _: 0.1)


async def crowd(plan):
    size, window = plan.debriefs, 2 * plan.window
    # Which cells are free does not depend on the cards, so a pupil's moves suit any deal.
    runs = (play(Lesson.SWEEPING, rules.deal(seed)) for seed in seeds("debriefs", size + 2))
    first, second, *plans = [[move.cell for move in run.placements] for run in runs]
    with servers.product() as site:
        http = Http(site.port)
        alone = await _debrief(http, await _at_the_last_card(http, first, "/duels"), 0)
        report.add("a debrief on an idle site, from cold", f"{alone:.1f} s")
        seats = await bots.several(_at_the_last_card(http, p, "/daily/enter") for p in plans)
        duel = await _at_the_last_card(http, second, "/duels", house=5)
        dragon, *waits = await asyncio.gather(
            _dragon(http, duel, window),
            *(_debrief(http, seat, window * n / size) for n, seat in enumerate(seats)),
        )
        http.close()
    report.add(
        f"a debrief, when {size} daily runs end in {window:.0f} s",
        f"{median(waits):.1f} s",
        f"the median; the longest took {max(waits):.1f} s",
    )
    report.add("a duel against Dragon that ends with the last of them", f"{dragon:.1f} s")
