import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def finish(work):
    """Run a coroutine on a loop of its own, since Playwright may hold this thread's."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(asyncio.run, work).result()
        finally:
            thread.submit(connections.close_all).result()
