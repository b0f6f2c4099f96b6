"""An installed copy works away from the checkout, with no gettext and no collectstatic."""

import re
import site as python_site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.site import ROOT, Site
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def test_an_install_serves_pages_static_files_french_and_the_house(tmp_path):
    def run(*command, cwd=tmp_path):
        return subprocess.run(command, check=True, capture_output=True, text=True, cwd=cwd).stdout

    # A repository of the tree as it stands, committed or not.
    git = ["git", f"--git-dir={tmp_path / 'clone/.git'}", f"--work-tree={ROOT}"]
    run("git", "init", "clone")
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All")
    venv.create(tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    # Lend it our dependencies. Their folder's own .pth files, which name the checkout, go unread.
    [packages] = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "lent.pth").write_text("\n".join(python_site.getsitepackages()))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, "--no-compile", f"git+file://{tmp_path}/clone")

    run(sys.executable, "-m", "build", "--no-isolation", "--wheel", "-o", ".", ROOT)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/" not in name]
        assert [n for n in names if (packages / n).read_bytes() != wheel.read(n)] == []
        installed = {
            f for top in ("games", "lobby", "solitaire_poker") for f in (packages / top).rglob("*")
        }
        assert {file for file in installed if file.is_file()} == {packages / n for n in names}

    site = Site(tmp_path / "data", database_url="", redis_url="")
    site.program = [python.with_name("solitaire-poker")]
    del site.environment["PYTHONPATH"], site.environment["DJANGO_SETTINGS_MODULE"]
    with site:
        where = site.command("shell", "-v0", "-c", "import games; print(games.__file__)").stdout
        assert Path(where.strip()).is_relative_to(packages)
        assert f"{site.url}/" in site.log
        lobby = site.http.get("/", headers={"Accept-Language": "fr"}).text
        assert "Nouveau jeu" in lobby
        docs = site.http.get("/api/v1/docs").text
        assert not re.search(r'(src|href)="(https?:)?//', docs)
        files = re.findall(r'"(/static/[^"#]+)', lobby + docs)
        assert {site.http.get(file).status_code for file in files} == {200}
        guest = site.guest()
        guest.play(duel := guest.open(house=1), ())
        until(lambda: guest.duel(duel)["state"] == "over", "the house", patience=90)
        key = (site.folder / "secret_key").read_text()
        site.stop()
        site.start()
        assert guest.get("/me")["name"] == guest.name
        assert (site.folder / "secret_key").read_text() == key


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)


def test_manage_py_works_as_usual():
    checked = subprocess.run([sys.executable, ROOT / "manage.py", "check"], capture_output=True)
    assert b"no issues" in checked.stdout
