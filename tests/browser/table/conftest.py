import pytest

from tests.browser.table.network import Network
from tests.browser.table.table import Table

# Small and still, since a browser with no graphics card spends most of its time painting.
DESK = {"viewport": {"width": 800, "height": 520}, "reduced_motion": "reduce"}


@pytest.fixture
def new_table(new_page, site):
    """Opens a duel in a browser of its own: `new_table(duel_id, player)`.

    The introduction has been seen, unless `settings` says otherwise. `on` is another server.
    """

    def new_table(duel_id=None, player=None, *, on=site, settings=None, **options):
        table = Table(new_page(on, player, **DESK | options))
        table.remember({"introSeen": True} | (settings or {}))
        if duel_id:
            table.page.goto(f"/duels/{duel_id}/")
        return table

    return new_table


@pytest.fixture
def alice(site):
    return site.player()


@pytest.fixture
def bob(site):
    return site.player()


@pytest.fixture
def started(alice, bob):
    """A duel in which Alice's clock is running and Bob has not started."""
    duel_id = alice.challenge(bob)
    alice.do("start", duel_id)
    return duel_id


@pytest.fixture
def network(site):
    with Network(site) as network:
        yield network
