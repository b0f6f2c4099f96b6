"""Follow the Dockerfile in a temporary folder, then serve and check health as the image would.

It needs root, to change user. The `python` on PATH stands in for the base image, so any user
must be able to run it.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from solitaire_poker.version import version
from tests.support.services import free_port
from tests.support.site import ROOT
from tests.support.waiting import until


def steps(root, port):
    """Each instruction, with the image's folders moved under `root` and its port changed."""
    for line in filter(None, (ROOT / "Dockerfile").read_text().splitlines()):
        line = re.sub(r"(?<=[ =])/(source|opt|data)\b", rf"{root}\g<0>", line)
        yield line.replace("8000", str(port)).replace("0.0.0.0", "127.0.0.1").split(" ", 1)


def copy_context(folder):
    for name in re.findall(r"^!/(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if name == ".git":
            # In a linked worktree it is a file that points elsewhere.
            subprocess.run(["git", "clone", "-q", "--bare", ROOT, folder / name], check=True)
        elif (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(ROOT / name, folder)


def main():
    with tempfile.TemporaryDirectory() as root:
        Path(root).chmod(0o755)
        options, commands = {"env": dict(os.environ)}, {}
        for verb, rest in steps(root, free_port()):
            print(verb, rest, flush=True)
            if verb == "WORKDIR":
                options["cwd"] = Path(rest)
                options["cwd"].mkdir(exist_ok=True)
            elif (verb, rest) == ("COPY", ". ."):
                copy_context(options["cwd"])
            elif verb == "COPY":
                # The second stage keeps only what it copies.
                shutil.rmtree(options.pop("cwd"))
            elif verb == "RUN":
                subprocess.run(rest, shell=True, check=True, **options)
            elif verb == "ENV":
                options["env"] |= dict(p.split("=") for p in shlex.split(os.path.expandvars(rest)))
            elif verb == "USER":
                options["user"], options["group"] = map(int, rest.split(":"))
            elif verb in ("CMD", "HEALTHCHECK"):
                commands[verb] = json.loads(rest[rest.index("[") :])
        check = options | {"stderr": subprocess.DEVNULL}
        with subprocess.Popen(commands["CMD"], **options) as server:
            try:
                until(lambda: subprocess.call(commands["HEALTHCHECK"], **check) == 0, "health")
            finally:
                server.terminate()
        built = subprocess.check_output(["solitaire-poker", "--version"], text=True, **options)
        assert built.strip() == version(), built
        size = sum(file.lstat().st_size for file in Path(root, "opt").rglob("*"))
        print(f"Healthy as user {options['user']}; {size / 1e6:.0f} MB over the base image.")
        return server.returncode


if __name__ == "__main__":
    sys.exit(main())
