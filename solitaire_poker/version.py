"""The version is the last commit's time in UTC and its id, as in 2027.1.31.93005+g8e0a070.

So it needs no tag and no history. The build runs this file alone, with the standard library.
"""

import subprocess
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

# `git archive` fills this in: see .gitattributes.
_ARCHIVED = "$Format:%ct %H$"
_SHIPPED = ("solitaire_poker", "games", "lobby", "templates", "static")


@cache
def version() -> str:
    root = Path(__file__).resolve().parent.parent
    # A clone that is served in place changes at each pull, with no new install.
    return of_source(root) if (root / "manage.py").exists() else metadata.version("solitaire-poker")


def of_source(root: Path) -> str:
    if commit := _last_commit(root):
        seconds, name = commit.split()
        at = datetime.fromtimestamp(int(seconds), UTC)
        return f"{at.year}.{at.month}.{at.day}.{int(f'{at:%H%M%S}')}+g{name[:7]}"
    # A plain copy of the files still gets another version whenever they change.
    digest = sha256()
    for file in sorted(file for folder in _SHIPPED for file in (root / folder).rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return f"1+files{digest.hexdigest()[:7]}"


def _last_commit(root: Path) -> str | None:
    if not _ARCHIVED.startswith("$"):
        return _ARCHIVED
    # Named outright, so that a repository round an unpacked copy is not taken for ours.
    log = [
        "git",
        f"--git-dir={root / '.git'}",
        "log",
        "-1",
        "--no-show-signature",
        "--format=%ct %H",
    ]
    with suppress(OSError, subprocess.CalledProcessError):
        return subprocess.check_output(log, text=True, stderr=subprocess.DEVNULL)
    return None
