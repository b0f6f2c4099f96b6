"""The data folder, and the secret key that is kept in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from solitaire_poker.environment.values import PREFIX, CannotStart, bare, raw

SQLITE_FILE, KEY_FILE = "solitaire-poker.sqlite3", "secret_key"
# Only a folder that has been served has it.
LOCK_FILE = "migration.lock"


def data_dir() -> Path:
    folder = Path(raw(PREFIX + "DATA_DIR") or platformdirs.user_data_dir("solitaire-poker"))
    # A folder that exists under the very name given is the one meant, and may hold a site.
    if not os.path.isdir(folder):  # noqa: PTH112
        named = os.path.expandvars(bare(PREFIX + "DATA_DIR"))
        folder = Path(named or platformdirs.user_data_dir("solitaire-poker"))
    with suppress(RuntimeError):  # ~nobody is then a name like any other.
        folder = folder.expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CannotStart(
            f"cannot write in the data folder {folder} ({error.strerror}); "
            f"set {PREFIX}DATA_DIR to another"
        ) from None
    # An earlier release or a copy may have left them open to all. One that is not ours stays so.
    for file in (*folder.glob(f"{SQLITE_FILE}*"), folder / KEY_FILE):
        with suppress(OSError):
            file.chmod(file.stat().st_mode & 0o700)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The configured key, or one that is generated once and kept."""
    # Quotes and all: reading a key in another way would sign everyone out.
    if key := raw(PREFIX + "SECRET_KEY"):
        if len(key) < 50:
            raise CannotStart(f"{PREFIX}SECRET_KEY must have at least 50 characters")
        return key
    file = folder / KEY_FILE
    try:
        if not file.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # A link appears whole or not at all, so processes that start together agree.
                with suppress(FileExistsError):
                    os.link(draft.name, file)
        key = file.read_text(errors="replace").strip()
    except OSError as error:
        raise CannotStart(f"cannot keep the secret key in {file}: {error.strerror}") from None
    if len(key) < 50:
        raise CannotStart(f"{file} is too short; delete it and a new secret key is generated")
    return key
