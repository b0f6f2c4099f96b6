"""Each commit has a version of its own, however it reaches the host."""

import os
import re
import shutil
import site as python_site
import subprocess
import sys
import venv

import pytest

from tests.support.site import ROOT

FIRST, SECOND = "2027-01-31T09:30:05Z", "2027-02-01T00:00:00Z"


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options).strip()


def commit(clone, moment):
    """Gives the commit's short id."""
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    run("git", "add", "--all", cwd=clone)
    dated = os.environ | {"GIT_COMMITTER_DATE": moment}
    run("git", *who, "commit", "-m", "All", cwd=clone, env=dated)
    return run("git", "rev-parse", "HEAD", cwd=clone)[:7]


@pytest.fixture
def clone(tmp_path):
    """What the command needs to be built and to give its version, in a repository with no tag."""
    folder = tmp_path / "clone"
    run("git", "init", "-q", folder)
    (folder / "solitaire_poker").mkdir()
    for name in "pyproject.toml", "README.md", ".gitattributes", "manage.py":
        shutil.copy(ROOT / name, folder)
    for name in "__init__.py", "cli.py", "version.py":
        shutil.copy(ROOT / "solitaire_poker" / name, folder / "solitaire_poker")
    return folder


@pytest.fixture
def install(tmp_path):
    venv.create(tmp_path / "venv")
    [packages] = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "lent.pth").write_text("\n".join(python_site.getsitepackages()))

    def install(source):
        offline = ["--no-deps", "--no-index", "--no-build-isolation"]
        run(tmp_path / "venv/bin/python", "-m", "pip", "install", "--upgrade", *offline, source)
        return run(tmp_path / "venv/bin/solitaire-poker", "--version", cwd=tmp_path)

    return install


def test_an_upgrade_from_a_git_url_brings_the_new_code(clone, install, tmp_path):
    first = commit(clone, FIRST)
    assert install(f"git+file://{clone}") == f"2027.1.31.93005+g{first}"
    (clone / "solitaire_poker/new.py").touch()
    second = commit(clone, SECOND)
    assert install(f"git+file://{clone}") == f"2027.2.1.0+g{second}"
    assert list(tmp_path.glob("venv/lib/*/site-packages/solitaire_poker/new.py"))
    assert run(sys.executable, "manage.py", "--version", cwd=clone) == f"2027.2.1.0+g{second}"


@pytest.mark.parametrize("form", ["wheel", "source distribution", "archive"])
def test_a_file_with_no_repository_keeps_the_version(clone, install, tmp_path, form):
    name, made = commit(clone, FIRST), tmp_path / "made"
    if form == "archive":
        made.mkdir()
        run("git", "archive", "--prefix=poker/", "-o", made / "poker.tar.gz", "HEAD", cwd=clone)
    else:
        kind = "--wheel" if form == "wheel" else "--sdist"
        run(sys.executable, "-m", "build", "--no-isolation", kind, "-o", made, clone)
    shutil.rmtree(clone)
    assert install(*made.iterdir()) == f"2027.1.31.93005+g{name}"


def test_a_plain_copy_has_a_version_that_follows_its_files(clone, install, tmp_path):
    # The repository round it is someone else's.
    (clone / ".git").rename(tmp_path / ".git")
    commit(tmp_path / "clone", FIRST)
    first = install(clone)
    (clone / "solitaire_poker/new.py").write_text("NEW = True")
    assert re.fullmatch(r"1\+files\w{7}", first)
    assert install(clone) != first
