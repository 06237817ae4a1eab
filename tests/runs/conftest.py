from contextlib import ExitStack

import pytest

from tests.apps import desk as orders
from tests.runs.support import Job


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda site: stack.enter_context(orders.running(site))


@pytest.fixture
def desk(serve):
    return serve(orders.Desk())


@pytest.fixture
def teach(tmp_path, browser, monkeypatch):
    """Teach a site with the shared browser, which spares starting one, and save the program."""

    async def teach(site, rows, *teachers):
        monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", site.password)
        job = Job(site, tmp_path, browser)
        await job.teach(rows, teachers or [orders.sign_in_and_add if site.locked else orders.add_order])
        return job

    return teach
