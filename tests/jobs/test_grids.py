"""Grids whose cells are edited in place, and rows that open at a double click."""

import pytest

import showonce
from tests.export.conftest import run_alone
from tests.support.jobs import notes, statuses, taught, write_csv
from tests.support.sites import field, form, site, table, types
from tests.support.widgets import outline

pytestmark = pytest.mark.slow

STOCK = [("A-1", "Lamp", "10"), ("A-12", "Desk", "20"), ("A-2", "Vase", ""), ("A-3", "Rug", "40")]


def as_table(lines):
    rows = "".join("<tr>" + "".join(f"<td class=cell>{text}" for text in line) for line in lines)
    return f"<table><tr><th>Code<th>Item<th>Price{rows}</table>"


def as_divs(lines):
    def row(at, texts, role, kind=""):
        cells = "".join(f'<div role={role} class="{kind}">{text}</div>' for text in texts)
        return f"<div role=row class={'odd' if at % 2 else 'even'} style=display:flex>{cells}</div>"

    rows = "".join(row(at, line, "gridcell", "cell") for at, line in enumerate(lines))
    return f"<div role=grid>{row(0, ('Code', 'Item', 'Price'), 'columnheader')}<div>{rows}</div></div>"


def grid(draw, opens_at, lines=STOCK):
    """Each changed cell is saved at once. A price is at most 100."""
    return f"""<style>[role=row] > *, td {{ width: 150px; height: 24px }} input {{ width: 140px }}</style>
        <h1>Stock</h1>{draw(lines)}<script>
        document.addEventListener("{opens_at}", ({{target: cell}}) => {{
            if (!cell.matches(".cell") || cell.firstElementChild) return;
            const was = cell.innerText;
            const input = Object.assign(document.createElement("input"), {{value: was}});
            cell.replaceChildren(input);
            input.focus();
            input.onkeydown = ({{key}}) => {{ if (key == "Enter") input.blur() }};
            input.onblur = () => {{
                const value = cell.innerText = input.value > 100 ? "100" : input.value;
                const body = new URLSearchParams({{code: cell.parentNode.firstChild.innerText, value}});
                if (value != was) fetch("/save", {{method: "POST", body}});
            }};
        }})</script>"""


def edits(texts, opens_at="click", *, by_enter=True):
    async def teacher(page, row):
        for column, cell in texts.items():
            await page.locator(".cell").nth(cell).click(click_count=2 if opens_at == "dblclick" else 1)
            await page.keyboard.press("Control+a")
            await page.keyboard.type(row[column])
            async with page.expect_response("**/save"):
                await (page.keyboard.press("Enter") if by_enter else page.get_by_role("heading").click())

    return teacher


def saved(shop):
    return list(zip(shop.column("code"), shop.column("value"), strict=True))


@pytest.mark.parametrize(
    ("draw", "opens_at", "by_enter"), [(as_table, "click", False), (as_divs, "dblclick", True)]
)
async def test_the_cell_under_the_heading_in_the_row_with_the_key(draw, opens_at, by_enter):
    rows = table("Code|Name|Cost", "A-1|Torch|11", "A-12|Bench|22", "A-2||33", "A-3|Rug|44", "A-9|Mat|55")
    with site(grid(draw, opens_at)) as shop:
        program = await taught(shop.url, rows, edits({"Name": 1, "Cost": 2}, opens_at, by_enter=by_enter))
        result = await showonce.run(program, rows, timeout_s=4)

    assert outline(program) == ["fill Item", "fill Price"]
    assert statuses(result) == ["done"] * 4 + ["parked"], notes(result)
    assert saved(shop)[2:] == [("A-12", "Bench"), ("A-12", "22"), ("A-2", "33"), ("A-3", "44")]
    assert result.records[1]["previous Price"] == "20"
    assert 'no record "A-9"' in notes(result)[-1]


async def test_a_value_that_the_grid_changes_is_not_done():
    rows = table("Code|Cost", "A-1|11", "A-3|250")
    with site(grid(as_table, "click")) as shop:
        result = await showonce.run(await taught(shop.url, rows, edits({"Cost": 2})), rows, timeout_s=4)

    assert statuses(result) == ["done", "uncertain"]
    assert '"250" to "100"' in notes(result)[-1]


async def test_without_a_key_no_cell_is_written_over():
    rows = table("Cost", "11", "22")
    with site(grid(as_table, "click")) as shop:
        result = await showonce.run(await taught(shop.url, rows, edits({"Cost": 2})), rows, timeout_s=4)

    assert statuses(result) == ["done", "parked"], notes(result)
    assert saved(shop) == [("A-1", "11")]


async def test_a_record_that_opens_at_a_double_click(tmp_path):
    script = """<script>
        onclick = ({target}) => target.closest("[role=row]")?.classList.add("chosen");
        ondblclick = ({target}) => location = "/record?code=" + target.parentNode.firstChild.innerText
        </script>"""

    def record(request):
        return form(f"<input type=hidden name=code value={request.query['code']}>", field("Value"))

    async def teacher(page, row):
        await page.get_by_text(row["Code"], exact=True).dblclick()
        await types(Value="{Note}")(page, row)

    rows = table("Code|Note", "A-1|first", "A-12|second")
    with site(as_divs(STOCK) + script, record=record) as shop:
        program = await taught(shop.url, rows, teacher)
        result = await showonce.run(program, rows, timeout_s=4)
        showonce.export(program, tmp_path / "script.py")
        await run_alone(tmp_path / "script.py", write_csv(tmp_path / "rows.csv", table("Code|Note", "A-3|x")))

    assert result.ok, notes(result)
    assert saved(shop) == [("A-1", "first"), ("A-12", "second"), ("A-3", "x")]
