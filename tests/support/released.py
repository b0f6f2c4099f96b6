"""Sites that open the data of an earlier release. `tools.released` makes that data."""

from tests.support.site import ROOT, Site

PINS = ROOT / "tests/system/released/pins"
_TEN_YEARS = 10 * 365 * 86400


def released_site(folder, database_url, **settings):
    site = Site(
        folder,
        database_url=database_url,
        redis_url="",
        SECRET_KEY="a key for pinned test data alone, " * 2,
        TABLE_SECONDS=_TEN_YEARS,
        START_SECONDS=_TEN_YEARS,
        **settings,
    )
    # With the real password hash.
    site.environment["DJANGO_SETTINGS_MODULE"] = "solitaire_poker.settings"
    return site
