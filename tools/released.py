"""Pin a release: `python -m tools.released COMMIT` keeps data and an API description made by it.

`tests/system/released` then opens that data, and holds that description, with today's code.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.cluster import connect
from tests.support.released import PINS, released_site
from tests.support.services import Postgres, new_database, program
from tests.support.site import ROOT
from tools.released_data import SETTINGS, fill


def dump(site):
    if url := site.environment["DATABASE_URL"]:
        options = ["--no-owner", "--no-privileges", "--inserts", "--rows-per-insert=100"]
        lines = subprocess.check_output([program("pg_dump"), *options, url], text=True).splitlines()
        return "\n".join(line for line in lines if line and not line.startswith(("--", "\\")))
    with connect(site) as database:
        return "\n".join(database.iterdump())


def main(commit):
    pins = PINS / commit
    pins.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for name, url in (("sqlite", ""), ("postgresql", new_database(postgres.url))):
            site = released_site(Path(folder, name), url, **SETTINGS)
            site.environment["PYTHONPATH"] = folder
            with site:
                _write(pins / "openapi.json", site.http.get("/api/v1/openapi.json").json())
                _write(pins / f"{name}.json", fill(site))
            (pins / f"{name}.sql").write_text(dump(site) + "\n")


def _write(file, data):
    file.write_text(json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
