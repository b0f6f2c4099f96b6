"""Settings for code that runs inside the test process. It never touches a real site's data."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("SOLITAIRE_POKER_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
_folder = tempfile.mkdtemp(prefix="solitaire-poker-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["SOLITAIRE_POKER_DATA_DIR"] = _folder
os.environ["SOLITAIRE_POKER_RATE_LIMITS"] = "off"
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# Playwright's synchronous API keeps an event loop running in the main thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from tests.support.server_settings import *  # noqa: E402, F403
from tests.support.server_settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since threads share it as they do in the server.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
