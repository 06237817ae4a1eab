import pytest
from hypothesis import settings

from showonce.browser.launch import browsers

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
