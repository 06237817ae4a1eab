from contextlib import ExitStack, asynccontextmanager

import pytest

import showonce
from tests.apps.support.web import serving
from tests.lists.sites import Site


@pytest.fixture
def new_site():
    with ExitStack() as stack:

        def start():
            site = Site()
            site.url = f"http://127.0.0.1:{stack.enter_context(serving(site))}/"
            return site

        yield start


@pytest.fixture
def site(new_site):
    return new_site()


class Job:
    """Teaches and runs in the tests' shared browser, through a program file."""

    def __init__(self, site, page, path):
        self.site, self.page, self.path, self.program = site, page, path, None

    @asynccontextmanager
    async def teach(self, rows=None):
        async with showonce.teach(self.site.url, page=self.page, rows=rows) as demo:
            yield demo
            (await demo.finish()).save(self.path)
        self.program = showonce.load(self.path)

    async def run(self, rows=None, **options):
        return await showonce.run(self.program, rows, self.page, **{"timeout_s": 8, **options})

    async def records(self, rows=None, **options):
        result = await self.run(rows, **options)
        assert result.ok, (result.problems, result.stopped, self.program.definition.steps)
        return result.records

    def at(self, selector, number=0):
        return self.page.locator(selector).nth(number)


@pytest.fixture
def job(site, page, tmp_path):
    page.set_default_timeout(15_000)
    return Job(site, page, tmp_path / "p.yaml")
