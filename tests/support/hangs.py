"""Saying where a test hangs, just before pytest-timeout ends its process.

A test that waits for Playwright is a suspended greenlet, which no dump of the threads shows.
"""

import os
import sys
import threading
import traceback
from contextlib import suppress

import greenlet
import psutil
import pytest

_STDERR = pytest.StashKey[int]()


def pytest_configure(config):
    # Taken now, while pytest is not capturing it.
    config.stash[_STDERR] = os.dup(2)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    limit = float(item.config.getoption("timeout") or item.config.getini("timeout"))
    watch = threading.Timer(0.95 * limit, _report, [item, greenlet.getcurrent()])
    watch.daemon = True
    watch.start()
    try:
        return (yield)
    finally:
        watch.cancel()


def _report(item, test):
    frame = test.gr_frame or sys._current_frames()[threading.main_thread().ident]
    ours = [line for line in traceback.format_stack(frame) if "site-packages" not in line]
    os.write(item.config.stash[_STDERR], f"\n{item.nodeid} hangs at:\n{''.join(ours)}".encode())
    # Its servers and browsers would outlive it. Ending them often lets it fail by itself.
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
