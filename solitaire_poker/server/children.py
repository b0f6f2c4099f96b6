"""Starting another process of the server."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import solitaire_poker


def start_module(
    *words: str, variables: dict[str, str] | None = None, **options: Any
) -> subprocess.Popen[bytes]:
    """As `python -m`. It runs this very code, whatever the current folder holds."""
    path = [str(Path(solitaire_poker.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    ours = {"PYTHONPATH": os.pathsep.join(filter(None, path))}
    environment = os.environ | (variables or {}) | ours
    return subprocess.Popen([sys.executable, "-P", "-m", *words], env=environment, **options)
