import pytest

from tests.support.sites import site


@pytest.fixture(autouse=True)
def no_outside_model(monkeypatch):
    """Without a key or an address, a test that names no server of its own is refused."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.fixture
def elsewhere():
    """A second site, which the user never names. `visits` has every request that reached it."""
    with site() as other:
        other.visits = []
        other.pages["/"] = lambda request: other.visits.append(request) or "<h1>Elsewhere</h1>"
        yield other
