import sys

import pytest
from playwright.async_api import async_playwright, expect

from showonce.practice import PASSWORD, SHEET, PracticeSite
from tests.teaching.desk import PATIENCE_S, Desk, xvfb


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":
        yield ""
        return
    with xvfb() as name:
        yield name


@pytest.fixture(scope="session")
async def hands():
    expect.set_options(timeout=PATIENCE_S * 1000 / 3)
    async with async_playwright() as playwright:
        yield playwright


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with the practice sheet in it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", PASSWORD)
    (tmp_path / "customers.csv").write_bytes(SHEET.read_bytes())
    return tmp_path


@pytest.fixture
async def desk(hands, display, folder, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    desk = Desk(hands, folder, monkeypatch)
    yield desk
    await desk.clear()


@pytest.fixture
def site():
    with PracticeSite(sign_in=False) as site:
        yield site
