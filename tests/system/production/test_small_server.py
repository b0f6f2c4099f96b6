"""The files in deploy/, with only their paths, ports and host name changed."""

import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from solitaire_poker.environment import PREFIX, SQLITE_FILE
from tests.browser.table.table import Table
from tests.support.bots import TOP_ROW
from tests.support.cluster import sql
from tests.support.manual import example
from tests.support.services import free_port, is_listening, program
from tests.support.site import ROOT, Site
from tests.support.waiting import PATIENCE, until
from tests.system.production.front import Front, make_certificate

DEPLOY = ROOT / "deploy"
PROGRAM = "/opt/solitaire-poker/bin/solitaire-poker"
# Caddy contacts nobody, listens on loopback alone, and leaves the machine's trust store alone.
CONTAINED = """{
    admin off
    auto_https off
    ocsp_stapling off
    skip_install_trust
    default_bind 127.0.0.1
    servers {
        protocols h1 h2
    }
}
"""


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    folder, port, caddy = tmp_path_factory.mktemp("caddy"), free_port(), program("caddy")
    make_certificate(folder)
    lines = shlex.split((DEPLOY / "solitaire-poker.env").read_text(), comments=True)
    settings = dict(line.removeprefix(PREFIX).split("=") for line in lines)
    settings |= {"HOSTS": "localhost", "DATA_DIR": folder}
    with Site(folder, database_url="", redis_url="", **settings) as site:
        ours = f"https://localhost:{port} {{\ntls fullchain.pem privkey.pem"
        served = (DEPLOY / "Caddyfile").read_text().replace(":8000", f":{site.port}")
        served, changed = re.subn(r"^poker\.example\.org \{", ours, served)
        assert changed == 1
        (folder / "Caddyfile").write_text(CONTAINED + served)
        with subprocess.Popen([caddy, "run"], cwd=folder, env={"HOME": folder}) as proxy:
            try:
                until(lambda: is_listening(port), "Caddy")
                yield Front(site, port)
            finally:
                proxy.kill()


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    units = [
        tmp_path / unit.name for unit in DEPLOY.iterdir() if unit.suffix in (".service", ".timer")
    ]
    for unit in units:
        unit.write_text((DEPLOY / unit.name).read_text().replace(PROGRAM, sys.executable))
    verify = [program("systemd-analyze"), "verify", *units]
    verified = subprocess.run(verify, capture_output=True, text=True)
    # A line that it ignores is only a warning.
    complaints = [line for line in verified.stderr.splitlines() if "solitaire-poker" in line]
    assert (len(units), verified.returncode, complaints) == (3, 0, [])


def test_the_recipe_installs_every_file():
    named = re.findall(r"deploy/(\S+)", example("docs/small-server.md", "sh"))
    assert {file for name in named for file in DEPLOY.glob(name)} == set(DEPLOY.iterdir())


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("'Club d'Orsay'", "Club d'Orsay"),
        ('"Club d\'Orsay"', "Club d'Orsay"),
        ("Club d'Orsay", "Club d'Orsay"),
        (' "The $5 `table` #1" \r', "The $5 `table` #1"),
        (r'"a \"b\" \$ \\"', 'a "b" $ \\'),
        (r"'a=\$'", r"a=\$"),
        ("", ""),
    ],
)
def test_the_poker_command_reads_a_value_as_it_is_written(tmp_path, written, meant):
    settings = (DEPLOY / "solitaire-poker.env").read_text() + f"; it's=old\nNAME={written}"
    (tmp_path / "solitaire-poker.env").write_text(settings)
    script = (DEPLOY / "poker").read_text().replace("/etc/", f"{tmp_path}/")
    script = script.replace(f"runuser -u poker -- {PROGRAM}", "printenv")
    shown = subprocess.check_output(["sh", "-c", script, "poker", "NAME", f"{PREFIX}SITE_NAME"])
    assert shown.decode() == f"{meant}\nSolitaire Poker\n"


def test_a_run_through_caddy_goes_on_after_a_backup_is_restored(front, new_page, tmp_path):
    site, table = front.site, Table(new_page(front, ignore_https_errors=True))
    table.remember({"introSeen": True})
    table.page.goto("/")
    table.button("New game").click()
    table.expect_connected()
    table.start()
    table.play(TOP_ROW[:2])

    unit = (DEPLOY / "solitaire-poker-backup.service").read_text()
    words = re.search(f"ExecStart={PROGRAM} (.*)", unit)[1].replace("/var/lib", str(tmp_path))
    assert site.command(*words.split()).returncode == 0
    site.stop()
    for file in site.folder.glob(f"{SQLITE_FILE}*"):
        file.unlink()
    shutil.copytree(*tmp_path.glob("*/*"), site.folder, dirs_exist_ok=True)
    with ThreadPoolExecutor() as threads:
        held = threads.submit(front.client().get, "/rules/", timeout=PATIENCE)
        site.start()
        assert held.result().status_code == 200

    table.expect_connected()
    table.play(TOP_ROW[2:4], first=2)
    expect(table.cards).to_have_count(4)
    assert sql(site, "SELECT placed FROM games_run") == [(4,)]
    assert "setup_warnings" not in site.log
