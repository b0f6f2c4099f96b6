"""`solitaire-poker serve`: check the settings, take the port, migrate, and serve."""

import argparse
import ipaddress
import os
import resource
import socket
import sys
from contextlib import suppress

from solitaire_poker.environment import PREFIX, CannotStart
from solitaire_poker.version import version

# Set by the supervisor for its workers: the inherited listening socket.
INHERITED_SOCKET = "SOLITAIRE_POKER_WORKER_SOCKET"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="solitaire-poker serve", description="Migrate, then serve the whole site."
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network join")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    parser.add_argument("--workers", type=int, default=1, help="processes; needs both services")
    options = parser.parse_args(argv)
    try:
        return _serve(options.host, options.port, options.workers)
    except CannotStart as error:
        print(f"solitaire-poker: {error}", file=sys.stderr)
        return 1


def _serve(host: str, port: int, workers: int) -> int:
    # First, since it must choose Twisted's event loop before Django loads Daphne.
    from solitaire_poker.server import reactor  # isort: skip  # noqa: F401
    import django
    from django.conf import settings

    from solitaire_poker.server import database, supervisor

    database.release_abandoned_locks()
    if inherited := os.environ.pop(INHERITED_SOCKET, None):
        return _work(socket.socket(fileno=int(inherited)), supervised=True)
    shared = settings.REDIS_URL and "postgresql" in settings.DATABASES["default"]["ENGINE"]
    if not 1 <= workers <= 256:
        raise CannotStart("--workers must be from 1 to 256")
    if workers > 1 and not shared:
        raise CannotStart(
            "several workers need both DATABASE_URL (PostgreSQL) and REDIS_URL (Redis), "
            "to share games and news"
        )
    _allow_many_sockets()
    listener = _listen(host, port)
    local = ipaddress.ip_address(listener.getsockname()[0]).is_loopback
    if settings.DEBUG and (settings.TRUSTED_PROXIES or not local):
        raise CannotStart(f"{PREFIX}DEBUG shows seeds and secrets, so it serves this machine only")
    django.setup()
    if notice := database.prepare():
        print(notice, file=sys.stderr)
    from solitaire_poker import setup_warnings  # It needs the models.

    setup_warnings.check_variables()
    print(f"{settings.SITE_NAME} is at {_url(listener)}\nVersion {version()}", flush=True)
    if workers == 1:
        return _work(listener, supervised=False)
    return supervisor.supervise(listener, workers, INHERITED_SOCKET)


def _work(listener: socket.socket, *, supervised: bool) -> int:
    from solitaire_poker.server import worker  # It loads the whole site.

    return worker.serve(listener, supervised=supervised)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CannotStart("--port must be from 0 to 65535")
    try:
        listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        # Two processes can both bind a port. Only listening takes it.
        listener.listen(4096)
    except (OSError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CannotStart(f"cannot listen on {host} port {port}: {reason}") from None
    return listener


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        return f"http://localhost:{port}/ and at http://{socket.gethostname()}:{port}/ for others"
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would be the limit on players."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 1 << 20)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
