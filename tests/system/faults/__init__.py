"""Faults, against real processes. With SOAK=1 in the environment each takes its long form."""

import os

SOAK = os.environ.get("SOAK") == "1"
