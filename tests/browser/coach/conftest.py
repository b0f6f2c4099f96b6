from tests.browser.table.conftest import alice, bob, new_table  # noqa: F401
