"""Run the measures, all or those named, and print a table."""

import argparse
import asyncio
import gc
import resource
import sys
from typing import NamedTuple

import uvloop

from benchmarks import (
    called,
    challenges,
    channel_layer,
    daily,
    debriefs,
    flat_out,
    ladder,
    paced,
    pages,
    phone,
    report,
    sockets,
    tournament,
)
from benchmarks.tabs import rushes, steady
from tests.support.services import Missing

MEASURES = {
    "tabs": steady.on_sqlite,
    "workers": steady.workers,
    "pauses": steady.pauses,
    "restart": rushes.restarts,
    "rush": rushes.starts_and_clocks,
    "overload": rushes.overload,
    "flat-out": flat_out.on_sqlite,
    "channel-layer": channel_layer.against_relay,
    "players": paced.on_sqlite,
    "watchers": sockets.watchers,
    "memory": sockets.idle,
    "pages": pages.with_history,
    "phone": phone.first_visit,
    "daily": daily.large_field,
    "debriefs": debriefs.crowd,
    "ladder": ladder.long_history,
    "tournament": tournament.one_round,
    "challenges": challenges.many_open,
    "called": called.on_sqlite,
    "other-work": paced.beside_other_work,
    "postgres-flat-out": flat_out.on_postgres,
    "postgres-players": paced.on_postgres,
    "postgres-tabs": steady.on_postgres,
    "postgres-called": called.on_postgres,
    "postgres-restart": rushes.restart_on_postgres,
}
MOST_SECONDS_A_MEASURE = 1800


class Plan(NamedTuple):
    repeats: int = 3
    waves: int = 3
    crowds: tuple[int, ...] = (2000, 3000, 4000, 6000, 10_000)
    window: float = 30
    watchers: int = 1000
    reviews: int = 5
    duels: int = 100_000
    challenges: int = 10_000
    tabs: tuple[int, ...] = (1000, 1500, 2000, 2500)
    # What one process carries, and how many act in the same second.
    carried: int = 1500
    rush: int = 1000
    long_window: float = 600
    # The tabs that one worker and four are compared under.
    shared: int = 600
    # The daily runs that end within two windows.
    debriefs: int = 200


QUICK = Plan(
    repeats=1, waves=1, crowds=(200,), window=6, watchers=100, reviews=1, duels=2000
)._replace(challenges=1000, tabs=(100,), carried=50, rush=40, long_window=6, shared=40, debriefs=8)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that it works")
    parser.add_argument("--tabs", type=int, nargs="+", help="the crowds of tabs to try")
    parser.add_argument("--seconds", type=float, help="how long each crowd is measured")
    parser.add_argument("--repeats", type=int, help="how many runs a median is taken over")
    options = parser.parse_args()
    plan = QUICK if options.quick else Plan()
    if options.tabs:
        plan = plan._replace(tabs=options.tabs, carried=options.tabs[0])
    if options.repeats:
        plan = plan._replace(repeats=options.repeats)
    if options.seconds:
        plan = plan._replace(window=options.seconds, long_window=options.seconds)
    if unknown := [name for name in options.measures if name not in MEASURES]:
        parser.error(f"no measure is called {unknown[0]}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files % 2**63, 65536), most_files))
    # A collection in the load generator would be counted as the server's delay.
    gc.disable()
    failed = False
    for name in options.measures or MEASURES:
        report.progress(name)
        measure = MEASURES[name](plan)
        try:
            uvloop.run(asyncio.wait_for(measure, MOST_SECONDS_A_MEASURE))
        except Missing as missing:
            report.add(name, "not measured", missing)
        except (RuntimeError, TimeoutError) as error:
            report.add(name, "FAILED", repr(error))
            failed = True
        gc.collect()
    report.table()
    return failed


sys.exit(main())
