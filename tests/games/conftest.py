from tests.support.cast import alice, bob, carol  # noqa: F401
from tests.support.rounds import clock  # noqa: F401
