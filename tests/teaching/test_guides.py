"""The guides work as their pages give them. `scripts/take_screenshots.py` follows the others too."""

import shutil

import pytest

from showonce.practice import teacher
from tests.states.making import handle, read_tree, write_files
from tests.support.jobs import read_csv
from tests.teaching.guides import Reader, first_task

pytestmark = pytest.mark.slow


async def test_the_first_task_enters_each_customer_once(desk, folder, page):
    async def no_photograph(name):
        pass

    (folder / "customers.csv").unlink()
    reader = Reader("first-task.md", desk)
    async with reader.serving() as url:
        await first_task(reader, no_photograph)
        await page.goto(f"{url}/customers")
        await teacher.sign_in(page)
        await page.get_by_role("table").wait_for()
        stored = await page.locator("td:nth-child(2)").all_inner_texts()
    assert sorted(stored) == sorted(row["Email"] for row in read_csv(folder / "customers.csv"))
    assert [row["showonce_status"] for row in read_csv(folder / "results.csv")] == ["done"] * 12


async def test_the_guide_to_files_files_them_and_takes_that_back(folder):
    names = ["Acme_quote.pdf", "Birch_invoice.pdf", "Birch_order.pdf", "Cobalt_quote.pdf"]
    desk = write_files(folder / "desk", names)
    shutil.copytree(desk, folder / "before")
    handle(desk, "Acme_quote.pdf", move="Acme/Acme_quote.pdf")
    after_the_example = read_tree(desk)
    await Reader("files.md").types_the_rest()
    assert read_tree(desk) == after_the_example
