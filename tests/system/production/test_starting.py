"""What stops a start says so in one line, and the image's files hold together."""

import os
import shutil
import socket
import subprocess

import pytest
import yaml

from tests.support.manual import example
from tests.support.services import Missing, free_port
from tests.support.site import ROOT, Site


@pytest.fixture(autouse=True)
def from_nothing(monkeypatch):
    monkeypatch.setattr(Site, "migrated_in", None)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"RUN_SECONDS": "five"}, "SOLITAIRE_POKER_RUN_SECONDS must be a whole number"),
        ({"HOSTS": "https://example.org"}, "no scheme or port"),
        ({"HTTPS": "on"}, "needs SOLITAIRE_POKER_TRUSTED_PROXIES"),
        ({"DATA_DIR": "/dev/null/data"}, "cannot write in the data folder"),
        ({"database_url": "mysql://me:hunter2@127.0.0.1/db"}, "DATABASE_URL must be a valid URL"),
        ({"database_url": "postgresql://me:hunter2@127.0.0.1:{port}/db"}, "cannot use the data"),
        ({"arguments": ["--workers", "2"]}, "need both DATABASE_URL (PostgreSQL) and REDIS_URL"),
        ({"arguments": ["--port", "{busy}"]}, "Address already in use"),
    ],
)
def test_a_start_that_cannot_work_ends_with_one_line(tmp_path, options, reason):
    options = {"database_url": "", "redis_url": ""} | options
    options["database_url"] = options["database_url"].format(port=free_port())
    site = Site(tmp_path, **options)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        words = [word.format(busy=busy.getsockname()[1]) for word in site.arguments]
        ended = site.command("serve", "--port", "0", *words, timeout=60)
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert reason in line
    assert "hunter2" not in line


def compose_client():
    for client in (["docker", "compose"], ["docker-compose"]):
        if (
            shutil.which(client[0])
            and not subprocess.run([*client, "version"], capture_output=True).returncode
        ):
            return client
    raise Missing("Docker Compose is not installed")


def test_the_compose_file_is_valid_and_holds_no_secret(tmp_path):
    def config(settings):
        (tmp_path / ".env").write_text(settings)
        options = {"cwd": tmp_path, "capture_output": True, "text": True}
        return subprocess.run([*client, "config"], env={"PATH": os.environ["PATH"]}, **options)

    client = compose_client()
    for name in ("docker-compose.yml", "Dockerfile"):
        shutil.copy(ROOT / name, tmp_path)
    assert "put POSTGRES_PASSWORD in .env" in config("").stderr
    own = "postgresql://me@db.example/poker"
    elsewhere = yaml.safe_load(config(f"POSTGRES_PASSWORD=a\nDATABASE_URL={own}\n").stdout)
    assert elsewhere["services"]["app"]["environment"]["DATABASE_URL"] == own
    valid = config("POSTGRES_PASSWORD='a@b/c$d #e'\n" + example("docs/hosting.md", "ini"))
    assert valid.returncode == 0, valid.stderr
    app, postgres, redis = (
        yaml.safe_load(valid.stdout)["services"][name] for name in ("app", "postgres", "redis")
    )
    assert app["environment"]["PGPASSWORD"] == postgres["environment"]["POSTGRES_PASSWORD"]
    # `config` prints a file for Compose to read again, in which $$ is one $.
    assert app["environment"]["PGPASSWORD"] == "a@b/c$$d #e"
    assert app["environment"]["SOLITAIRE_POKER_SITE_NAME"] == "Club #1 of the $$5 tables"
    assert app["environment"]["DATABASE_URL"] == "postgresql://poker@postgres/poker"
    for service in postgres, redis:
        assert ("healthcheck" in service, "ports" in service) == (True, False)
