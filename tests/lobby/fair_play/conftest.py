import pytest

from tests.lobby.push.conftest import service, subscribe, wait  # noqa: F401
from tests.lobby.tournaments.conftest import olga  # noqa: F401
from tests.support.duels import registered
from tests.support.house import quick_house  # noqa: F401


@pytest.fixture
def mod(db):
    return registered("mod", is_staff=True)
