"""Editors that draw their text, and take the keys through a field that is too small to see."""

import pytest

import showonce
from tests.apps.support.web import Reply
from tests.apps.widgets.bundle import installed
from tests.support.jobs import notes, taught
from tests.support.sites import field, form, site, types

LONG = "\n".join(f"line {number}\tx = [1, 'a']" for number in range(200))
ROWS = [
    {"Name": "Ada", "Notes": "Pays late\nand often"},
    {"Name": "Bo", "Notes": "Likes (tea) & <cake>"},
    {"Name": "Cyd", "Notes": "Has a dog\n\n  and a cat"},
    {"Name": "Dee", "Notes": LONG},
]
EDITORS = {
    "CodeMirror": (
        "codemirror/lib/codemirror.js",
        """const editor = CodeMirror(sheet, {value: notes.value, lineNumbers: true});""",
    ),
    "Ace": (
        "ace-builds/src-min-noconflict/ace.js",
        """const editor = ace.edit(sheet, {value: notes.value});""",
    ),
}


def editor_site(editor):
    path, making = EDITORS[editor]
    style = (installed() / "codemirror/lib/codemirror.css").read_text()
    fields = """<p>Notes</p><div id=sheet style="height:300px"></div>
        <input type=hidden id=notes name=notes value="Old text">"""
    front = f"""{form(fields, field("Name"))}<style>{style}</style><script src=/library></script>
        <script>{making} editor.on('change', () => notes.value = editor.getValue())</script>"""
    return site(front, library=Reply((installed() / path).read_bytes(), 200, "text/javascript"))


def stored(served):
    return [text.replace("\r\n", "\n") for text in served.column("notes")]


def types_into(selector):
    async def teacher(page, row):
        await page.locator(selector).click()
        await page.keyboard.press("ControlOrMeta+a")
        await page.keyboard.type(row["Notes"], delay=15)
        await types(Name="{Name}")(page, row)

    return teacher


@pytest.mark.slow
@pytest.mark.parametrize("editor", EDITORS)
async def test_the_cell_replaces_what_the_editor_held(editor, tmp_path):
    with editor_site(editor) as served:
        program = await taught(served.url, ROWS, types_into("#sheet"))
        result = await showonce.run(program, ROWS, timeout_s=5)

    assert result.ok, notes(result)
    assert stored(served) == [row["Notes"] for row in ROWS]
    with pytest.raises(showonce.BadInput, match="a code editor"):
        showonce.export(program, tmp_path / "script.py")


async def test_enter_is_a_new_line_in_a_text_area_that_suggests_nothing_just_now():
    area = "<p><label>Notes <textarea name=notes aria-autocomplete=list></textarea></label>"
    with site(form(area, field("Name"))) as served:
        result = await showonce.run(await taught(served.url, ROWS, types_into("textarea")), ROWS)

    assert result.ok, notes(result)
    assert stored(served) == [row["Notes"] for row in ROWS]


async def test_an_editor_that_takes_the_keys_through_an_edit_context():
    """As Monaco does. The page gets no input event."""
    editor = """<div id=sheet style="min-height:90px"><div id=keys role=textbox aria-label=Notes></div>
        <div id=line style="cursor:text">Old text</div></div><input type=hidden id=notes name=notes>"""
    script = """<script>
        const context = keys.editContext = new EditContext({text: 'Old text'});
        const draw = () => notes.value = line.textContent = context.text;
        context.ontextupdate = () => requestAnimationFrame(draw);
        keys.onkeydown = (event) => { if (event.ctrlKey) context.updateSelection(0, context.text.length) };
        sheet.onclick = () => keys.focus();</script>"""
    rows = [{"Name": "Ada", "Notes": "Pays late"}, ROWS[1]]
    with site(form(editor, field("Name")) + script) as served:
        program = await taught(served.url, rows, types_into("#sheet"))
        result = await showonce.run(program, rows, timeout_s=5)

    assert result.ok, notes(result)
    assert stored(served) == [row["Notes"] for row in rows]
