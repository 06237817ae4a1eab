"""Each application as a pytest fixture, started on first use and shared: call `.reset()` first."""

from importlib import import_module

import pytest


def _fixture(name):
    @pytest.fixture(scope="session", name=name)
    def start():
        with import_module(f"tests.apps.{name}").running() as app:
            yield app

    return start


django_admin = _fixture("django_admin")
datasette = _fixture("datasette")
widgets = _fixture("widgets")
sso = _fixture("sso")
oscar = _fixture("oscar")
