"""Fixtures: three registered players in the test process's own database."""

import pytest

from tests.support.duels import registered


@pytest.fixture
def alice(db):
    return registered("alice")


@pytest.fixture
def bob(db):
    return registered("bob")


@pytest.fixture
def carol(db):
    return registered("carol")
