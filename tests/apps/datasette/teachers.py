"""How a person works Datasette."""

from tests.apps.support.person import click_and_load, fill


async def add_book(page, row):
    """Start from either form, and end on the same one."""
    for column in ("Isbn", "Title", "Author", "Copies"):
        await fill(page.get_by_label(column.lower(), exact=True), row.get(column))
    await click_and_load(page, page.get_by_role("button", name="Run SQL"))
