import uuid

import pytest
from hypothesis import settings

from showonce.browser.launch import browsers

pytest_plugins = ["tests.apps.fixtures", "tests.support.postgres"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
async def browser():
    async with browsers(headless=True) as source:
        yield await source.get()


@pytest.fixture
async def page(browser):
    context = await browser.new_context()
    yield await context.new_page()
    await context.close()


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees the sign-ins or secrets of whoever runs it."""
    monkeypatch.setenv("SHOWONCE_HOME", str(tmp_path_factory.getbasetemp() / f"home-{uuid.uuid4().hex}"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.delenv("SHOWONCE_SECRET_PASSWORD", raising=False)
