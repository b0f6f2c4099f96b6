"""An installed copy works away from the checkout, with no gettext and no collectstatic."""

import re
import site as python_site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.site import ROOT, Site
from tests.support.waiting import until


def test_a_wheel_serves_pages_static_files_french_and_the_house(tmp_path):
    run = {"check": True, "capture_output": True, "cwd": tmp_path}
    # By way of a source archive, which like a git URL holds no ignored file.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", ".", ROOT], **run)
    venv.create(tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    [wheel] = tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], **run)
    # Lend it our dependencies. Their folder's own .pth files, which name the checkout, go unread.
    [packages] = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "lent.pth").write_text("\n".join(python_site.getsitepackages()))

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
