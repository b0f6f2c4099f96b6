"""Run a command with throwaway PostgreSQL and Redis: `python -m tools.services pytest`."""

import os
import subprocess
import sys

from tests.support.services import Missing, Postgres, Redis


def main():
    try:
        with Postgres() as postgres, Redis() as redis:
            urls = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
            return subprocess.call(sys.argv[1:], env=os.environ | urls)
    except Missing as missing:
        return f"{missing}. On Debian: apt-get install postgresql redis-server"


if __name__ == "__main__":
    sys.exit(main())
