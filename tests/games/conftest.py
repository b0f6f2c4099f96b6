from tests.support.cast import alice, bob, carol  # noqa: F401
