"""The system's Chromium, for tests and screenshots."""

import os

from tests.support.bots import PASSWORD
from tests.support.services import program

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def launch(playwright):
    path = os.environ.get("CHROMIUM") or program("chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=path, args=_QUIET)


def sign_in(context, name):
    """Post the sign-in form for this browser context, without the cost of showing it."""
    context.request.get("/login/")
    secret = next(c["value"] for c in context.cookies() if c["name"] == "csrftoken")
    form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": secret}
    assert context.request.post("/login/", form=form, max_redirects=0).status == 302
