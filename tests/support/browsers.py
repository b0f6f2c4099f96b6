"""Chromium for tests and screenshots. Run as a module, it fetches one if none is installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
from axe_playwright_python.sync_playwright import Axe

from tests.support.bots import PASSWORD
from tests.support.services import Missing, program
from tests.support.waiting import until

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The shell would round each letter's width to a pixel.
_AS_ON_A_PHONE = "--font-render-hinting=none"


def installed():
    try:
        return os.environ.get("CHROMIUM") or program(
            "chromium", "chromium-browser", "google-chrome"
        )
    except Missing:
        return None


def launch(playwright):
    """The headless shell has no window, and so takes a third of the CPU."""
    shell = None if "CHROMIUM" in os.environ else shutil.which("chromium-headless-shell")
    path = shell or installed() or playwright.chromium.executable_path
    if not Path(path).exists():
        raise Missing("Chromium is not installed")
    return playwright.chromium.launch(executable_path=path, args=[*_QUIET, _AS_ON_A_PHONE])


def sign_in(context, name):
    """Post the sign-in form for this browser context, without the cost of showing it."""
    context.request.get("/login/")
    secret = next(c["value"] for c in context.cookies() if c["name"] == "csrftoken")
    form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": secret}
    assert context.request.post("/login/", form=form, max_redirects=0).status == 302


def http_session(site, name):
    """A signed-in HTTP client that sends the CSRF token, as our pages do."""

    def add_token(request):
        request.headers["X-CSRFToken"] = client.cookies.get("csrftoken", "")

    client = httpx.Client(base_url=site.url, trust_env=False, event_hooks={"request": [add_token]})
    client.get("/login/")
    assert client.post("/login/", data={"username": name, "password": PASSWORD}).status_code == 302
    return client


def wait_for_htmx(field):
    """What is typed before htmx has taken a field on asks for nothing."""
    until(lambda: field.evaluate("field => 'htmx-internal-data' in field.closest('[hx-get]')"))
    return field


def expect_accessible(page):
    """axe finds no fault of any impact, and nothing scrolls sideways."""
    faults = [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in Axe().run(page).response["violations"]
    ]
    assert not faults, (page.url, faults)
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url


if __name__ == "__main__" and not installed():
    # If this fails, the browser tests say that they are skipped.
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
