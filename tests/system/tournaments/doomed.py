"""The server, killed with SIGKILL inside a transaction: as `python -m ... FUNCTION serve`.

It dies when that function, of a pace or of the calling, returns.
"""

import os
import runpy
import signal
import sys
import threading

MODULES = ("lobby.tournaments.paces.", "games.rounds.calling")


def die_after(frame, event, __):
    module = frame.f_globals.get("__name__", "")
    if frame.f_code.co_name != FUNCTION or not module.startswith(MODULES):
        return None
    if event == "return":
        os.kill(os.getpid(), signal.SIGKILL)
    return die_after


if __name__ == "__main__":
    FUNCTION = sys.argv.pop(1)
    threading.settrace(die_after)
    runpy.run_module("solitaire_poker", run_name="__main__")
