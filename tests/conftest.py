import os
from contextlib import ExitStack, suppress

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import launch, sign_in
from tests.support.services import Missing
from tests.support.site import Site
from tests.support.waiting import PATIENCE

pytest_plugins = ["tests.support.hangs"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
expect.set_options(timeout=PATIENCE * 1000)

# These deploy, upgrade, kill and overload real servers.
OPERATIONS = tuple(
    f"tests/system/{folder}/"
    for folder in ("production", "released", "faults", "tournaments", "overload", "guards", "push")
)
_FIRST = (OPERATIONS[0], "tests/system/secrecy", "tests/browser", "tests/system", "tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_detail = item.nodeid.startswith("tests/browser") and "journey" not in item.keywords
        if is_detail or item.nodeid.startswith(OPERATIONS):
            item.add_marker("slow")
    # The slow kinds go first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: [item.nodeid.startswith(kind) for kind in _FIRST].index(True))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A test whose program is not installed is skipped. In CI no test may be skipped."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(Missing):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), 0, str(call.excinfo.value))
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def in_english():
    """Django's test client leaves the language of its last request active."""
    translation.deactivate()


@pytest.fixture(scope="session", autouse=True)
def migrating_once(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    Site.migrated_in = (own if worker_id == "master" else own.parent) / "migrated"
    Site.migrated_in.mkdir(exist_ok=True)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real server that tests share. Use `new_site` for an empty lobby or other settings."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site
    assert "Traceback" not in site.log, site.log


@pytest.fixture
def new_site(tmp_path_factory):
    """Starts a server of this test's own: `new_site(RUN_SECONDS=3)`."""
    with ExitStack() as running:
        yield lambda folder=None, **options: running.enter_context(
            Site(folder or tmp_path_factory.mktemp("site"), **options)
        )


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a page in a context of its own, as a private window is: `new_page(site)`.

    `player`, from `site.player()`, signs it in. Other options go to Playwright's context.
    The test fails if a script throws or the Content-Security-Policy blocks something.
    """
    contexts, faults = [], []

    def new_page(site, player=None, **options):
        usual = {"locale": "en-GB", "service_workers": "block"}
        context = browser.new_context(base_url=site.url, **usual | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        if player:
            sign_in(context, player.name)
        return context.new_page()

    yield new_page
    found = list(faults)
    for context in contexts:
        # Chromium may never finish closing a page that is in the middle of a navigation.
        for page in context.pages:
            with suppress(BrowserError):
                page.goto("about:blank", timeout=5000)
        context.close()
    assert not found
