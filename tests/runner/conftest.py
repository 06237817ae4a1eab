"""The ledger suite runs on both databases."""

import uuid

import pytest

from showonce.runner.ledger import Ledger
from showonce.runner.store.sharing import Request
from tests.support.postgres import PASSWORD


@pytest.fixture(scope="session")
def url(postgres):
    """One database for all the tests' programs."""
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def wish(request, monkeypatch):
    """What to open a folder with the first time. After that, its ledger is found by itself."""
    if request.param == "sqlite":
        return Request()
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    return Request(request.getfixturevalue("url"))


@pytest.fixture
def new_folder(wish, tmp_path):
    def new_folder():
        folder = tmp_path / uuid.uuid4().hex
        Ledger.open(folder, wish).close()
        return folder

    return new_folder


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "job"


@pytest.fixture
def ledger(folder, wish):
    with Ledger.open(folder, wish) as ledger:
        assert ledger.is_shared == bool(wish.url)
        yield ledger
