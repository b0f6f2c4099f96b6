import pytest

from tests.support.site import Site


@pytest.fixture(scope="package")
def rigged(tmp_path_factory):
    """A server with the views of `urls.py`, and nobody else's tables in its lobby."""
    site = Site(tmp_path_factory.mktemp("rigged"), METRICS_TOKEN="t")
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.system.overload.settings"
    with site:
        yield site
    assert "Traceback" not in site.log, site.log
