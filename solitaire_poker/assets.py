"""The fingerprint in static URLs. It changes with any file, so all can be cached for good."""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

# These bring static files of their own.
_PACKAGES = ("django", "django-htmx", "django-ninja")


def fingerprint(folder: Path) -> str:
    digest = sha256(" ".join(map(version, _PACKAGES)).encode())
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]
