"""A demonstration spread over cells, each a task of its own, on the loop that Jupyter has on Windows."""

import asyncio
import os
from asyncio.selector_events import BaseSelectorEventLoop

import pytest

import showonce
from tests.apps import desk as orders
from tests.runs.support import children


def in_cells(desk, rows):
    # Windows' selector loop is this class, with nothing added.
    loop = BaseSelectorEventLoop()
    cell = loop.run_until_complete
    try:
        with pytest.raises(NotImplementedError):
            cell(asyncio.create_subprocess_exec("true"))
        others = set(children(os.getpid()))
        demo = cell(showonce.teach(desk.url, rows=rows, headless=True))
        shown, started = repr(demo), set(children(os.getpid())) - others
        cell(orders.add_order(demo.page, demo.row))
        program = cell(demo.finish())
        assert started
        assert not started & set(children(os.getpid()))
        return shown, cell(showonce.run(program, rows))
    finally:
        loop.close()


async def test_a_job_is_taught_and_run_cell_by_cell_on_a_loop_without_subprocesses():
    rows = [row | {"PIN": "8642"} for row in orders.order_rows(3)]
    rows[2]["Customer"] = "<script>alert(1)</script>"
    with orders.running() as desk:
        shown, result = await asyncio.to_thread(in_cells, desk, rows)
    assert [order["Customer"] for order in desk.orders] == [row["Customer"] for row in rows]
    assert "'Customer': 'Ada Byron'" in shown
    assert "'PIN': '•••'" in shown
    assert "2 done, 1 done earlier" in result._repr_html_()
    assert "<td>&lt;script&gt;" in result._repr_html_()
    assert "Ada Byron" not in repr(result)
