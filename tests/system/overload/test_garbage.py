"""Cycles are collected while young, and frozen ones once memory has grown."""

import subprocess
import sys

from tests.support.site import ROOT

# In a process of its own, since it changes the collector for good.
SCRIPT = """
import asyncio, gc, sys, weakref, django
django.setup()
from games.realtime.hub import hub
from solitaire_poker.server import garbage

class Cycle:
    def __init__(self):
        self.me = self

garbage.collect_gently(lambda: 0)
young, rest = (lambda chore=chore: asyncio.run(chore()) for __, chore in hub._chores[-2:])
brief, lasting = Cycle(), Cycle()
is_brief_kept, is_lasting_kept = weakref.ref(brief), weakref.ref(lasting)
young()
del brief
rest()
del lasting
rest()
print(bool(is_brief_kept()), bool(is_lasting_kept()))
grown = [object() for __ in range(2 * sys.getallocatedblocks())]
rest()
print(bool(is_lasting_kept()))
"""


def test_old_objects_are_walked_only_when_memory_has_grown():
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=ROOT, text=True)
    assert printed.split() == ["False", "True", "False"]
