"""Importing this puts Twisted on uvloop. Daphne installs a slower loop if it comes first."""

import asyncio
import sys
from typing import Any

import uvloop
from twisted.internet import asyncioreactor

if "twisted.internet.reactor" not in sys.modules:
    asyncio.set_event_loop(loop := uvloop.new_event_loop())
    asyncioreactor.install(loop)  # type: ignore[no-untyped-call]

reactor: Any = sys.modules["twisted.internet.reactor"]
