"""Frames and windows whose page a script writes, as older editors and print views do."""

import json

import pytest

import showonce
from tests.support.jobs import notes, taught
from tests.support.sites import field, form, site, table, types

ROWS = table("Name|Notes", "Ada Byron|Pays late", "Bob Stone|Likes tea", "Cy Young|Has a dog")
NAMES = [row["Name"] for row in ROWS]


def writing(window, page, *, closes):
    end = "written.close()" if closes else ""
    return f"const written = {window}.document; written.write({json.dumps(page)}); {end}"


@pytest.mark.parametrize("closes", [True, False], ids=["closed", "left open"])
@pytest.mark.parametrize("place", ["frame", "window"])
async def test_a_form_that_a_script_has_written(place, closes):
    async def teacher(page, row):
        if place == "frame":
            await page.get_by_role("button", name="New entry").click()
            await types(Name="{Name}")(page.frame_locator("iframe"), row)
        else:
            async with page.expect_popup() as opened:
                await page.get_by_role("button", name="New entry").click()
            await types(Name="{Name}")(await opened.value, row)

    write = writing("frames[0]" if place == "frame" else "window.open()", form(field("Name")), closes=closes)
    front = f"""<button>New entry</button>{"<iframe></iframe>" * (place == "frame")}
        <script>document.querySelector('button').onclick = () => {{ {write} }}</script>"""
    with site(front) as shop:
        result = await showonce.run(await taught(shop.url, ROWS, teacher), ROWS, timeout_s=4)

    assert result.ok, notes(result)
    assert shop.column("name") == NAMES


async def test_an_editor_in_a_written_frame():
    async def teacher(page, row):
        await page.frame_locator("iframe").locator("body").click()
        await page.keyboard.type(row["Notes"])
        await types(Name="{Name}")(page, row)

    editor = "<p>Notes</p><iframe title=Notes></iframe><textarea name=notes hidden></textarea>"
    write = writing("frames[0]", "<!doctype html><body contenteditable><p><br></p></body>", closes=True)
    script = (
        f"{write}; document.forms[0].onsubmit = (e) => {{ e.target.notes.value = written.body.innerText }}"
    )
    with site(f"{form(editor, field('Name'))}<script>{script}</script>") as shop:
        result = await showonce.run(await taught(shop.url, ROWS, teacher), ROWS, timeout_s=4)

    assert result.ok, notes(result)
    assert [text.strip() for text in shop.column("notes")] == [row["Notes"] for row in ROWS]
    assert shop.column("name") == NAMES
