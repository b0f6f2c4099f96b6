"""`python -m tools.coach_timing`: from a run's last card to its debrief, on an idle site."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from games.house.arguments import use_one_thread
from games.rules import PILE_SIZE, Run
from tests.support.site import Site

RUNS = 3
POLL_SECONDS = 0.1


def play_as_lynx(guest, duel_id):
    from games.house.player import choose

    cards, cells = [guest.do("start", duel_id)["runs"][0]["card"]], []
    for n in range(PILE_SIZE):
        cells.append(choose(3, Run(tuple(cards)).play(cells).board, cards[n], cards[:n]))
        cards.append(guest.do("place", duel_id, n=n, cell=cells[n])["next_card"])


def house_cpu(site):
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process(site.process.pid).children())


def time_a_debrief(site):
    guest = site.guest()
    duel_id = guest.open()
    play_as_lynx(guest, duel_id)
    cpu, ended = house_cpu(site), time.perf_counter()
    while "par" not in guest.get(f"/duels/{duel_id}/debrief"):
        time.sleep(POLL_SECONDS)
    wait = time.perf_counter() - ended
    return f"{wait:.2f} s, of which the house's CPU is {house_cpu(site) - cpu:.2f} s"


def main():
    use_one_thread()
    with TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.start()
        try:
            print("with the house's process to start:", time_a_debrief(site))
            for _ in range(RUNS - 1):
                print("with it running:", time_a_debrief(site))
        finally:
            site.stop()


if __name__ == "__main__":
    main()
