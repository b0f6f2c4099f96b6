"""The renderer's own process. It answers each request from its parent, and ends with it."""

import gc
import io
import pickle
import signal
import sys
from contextlib import suppress

import django


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    questions, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    django.setup(set_prefix=False)
    from django.urls import reverse

    from lobby.tables.shared_rows import shared_rows
    from solitaire_poker.server import database
    from solitaire_poker.server.pages import Pages

    database.release_abandoned_locks()
    shared_rows.kept_without_news = True
    pages = Pages()
    reverse("lobby")  # Loads the views now, not during someone's page.
    gc.freeze()
    with suppress(EOFError, BrokenPipeError):
        while True:
            # The first question is only whether we are ready.
            scope = pickle.load(questions)
            pickle.dump(pages.answer(scope, io.BytesIO()) if scope else True, answers)
            answers.flush()


if __name__ == "__main__":
    main()
