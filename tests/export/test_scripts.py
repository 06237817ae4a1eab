"""What is written, judged without a browser."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

import showonce
from showonce.cli import main
from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.interop.export import kit
from showonce.interop.export.kit import cells
from showonce.interop.export.kit.session import Failed
from showonce.interop.export.linking import link
from showonce.interop.export.script import script_for
from showonce.interop.export.values import text_of
from showonce.program.model import Program
from showonce.program.template import Slot, literal, slots
from showonce.values.text import without_punctuation

START = "showonce: 1\nstart: http://127.0.0.1:9/\n"
LIST = "lists: {items: {shape: {inside: ul, item: li}}}\ntargets: {Name: {path: {at: b}}}\n"


def script(tmp_path, text):
    (tmp_path / "p.yaml").write_text(START + text)
    return showonce.export(tmp_path / "p.yaml")


def top_names(text):
    nodes = ast.parse(text).body
    names = [node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    names += [
        node.targets[0].id
        for node in nodes
        if isinstance(node, ast.Assign) and hasattr(node.targets[0], "id")
    ]
    imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    return names + [one.asname or one.name for node in imports for one in node.names]


def with_text_everywhere(text):
    words, cell = "w" + literal(text), str(Slot("c" + text + "c"))
    path = {"column": "h" + text, "label": "l" + text}
    target = {
        "role": "r" + text,
        "tag": "t" + text,
        "classes": ["k" + text],
        "attributes": {"a" + text: text},
    }
    steps = [
        {"fill": words, "in": words, "with": words + cell, "target": "one"},
        {"choose": words, "with": cell, "codes": {"k" + text: text}, "target": "list"},
        {
            "click": cell,
            "in": cell,
            "commits": True,
            "dialogs": [{"says": words, "with": words}],
            "target": "one",
        },
        {"expect": words + cell},
        {"go": words + cell},
        {"verify": words},
        {"if": {"value": cell, "is": text}, "then": [{"press": "Enter", "at": words}], "else": "ask"},
        {"for_each_of": "a" + text, "steps": [{"drag": words, "to": words}]},
        {"for_each": "l" + text, "steps": [{"pick": "p" + text, "attribute": "a" + text, "target": "path"}]},
    ]
    return Program.model_validate(
        {
            "showonce": 1,
            "start": "s" + text,
            "dismiss": [{"click": words}],
            "steps": steps,
            "columns": {"not_shown": ["n" + text]},
            "lists": {
                "l" + text: {"shape": {"inside": "ul", "item": "li", "columns": [text], "under": "u" + text}}
            },
            "targets": {
                "one": {**target, "twins": 1, "record": "r" + text},
                "list": {**target, "widget": "list", "label": "{}" + text, "parts": {"option": target}},
                "path": {"path": path},
            },
        }
    )


def skeleton(text):
    """The job's tree without what its strings say. The helpers are the same for any text."""
    tree = ast.parse(text.partition("# The job ends here.")[0])
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


PIECES = [
    '"""',
    "'''",
    '"',
    "'",
    "\\",
    "\n",
    "\r",
    "\0",
    "\x0c",
    "\u2028",
    "\u202e",
    "#",
    "{{ 7 }}",
    "{%",
    ")",
    "é",
]
HOSTILE = st.lists(
    st.sampled_from([*PIECES, "; import os #", "# coding: utf-7", "{0.__class__}"]) | st.text(max_size=3)
)


@settings(max_examples=12)
@given(HOSTILE.map("".join))
@example('"""\nimport os\n"""\\')
def test_text_from_a_page_or_a_program_stays_a_string(text):
    plain, hostile = (script_for(with_text_everywhere(one), source=one, name=one) for one in ("x", text))

    assert skeleton(hostile) == skeleton(plain)
    assert hostile.partition("# The job ends here.")[2] == plain.partition("# The job ends here.")[2]
    assert f"s{text}" in [
        node.value for node in ast.walk(ast.parse(hostile)) if isinstance(node, ast.Constant)
    ]
    assert all(line.isprintable() for line in hostile.partition("# The job ends here.")[0].split("\n"))


FILTERS = (
    *(
        "",
        "|upper",
        "|title",
        "|plain",
        "|words:2..-1",
        "|words:1|lower",
        "|letters:1..2",
        "|run:-1",
        "|ordinal",
    ),
    *(
        "|date:d MMMM yyyy",
        "|words:1|date:dd/MM/yy",
        "|number:1.234,50",
        "|part:2 by '-'",
        "|replace:'a' by 'b'",
    ),
)
SLOTS = st.builds("{{{}{}}}".format, st.sampled_from("AB"), st.sampled_from(FILTERS))
TEMPLATES = st.lists(SLOTS | st.sampled_from([" ", ", ", "-", "No. ", "{{x}}"]), min_size=1, max_size=5)
CELLS = st.sampled_from(["", "ann o'neil-smith", "2024-03-05 14:30", "1200.75", "21", "a-b 12"])


@settings(max_examples=400)
@given(TEMPLATES.map("".join), CELLS, CELLS)
def test_a_value_is_what_run_makes_of_the_same_cells(template, first, second):
    inputs = Inputs({"A": first, "B": second})
    names = {**vars(cells), "without_punctuation": without_punctuation, "row": cells.Row(inputs.values)}
    try:
        wanted = "" if inputs.is_blank(template) else inputs.render(template)
    except Stop:
        with pytest.raises(Failed):
            eval(str(text_of(template)), names)
        return
    # A cell that a filter cuts to nothing takes its punctuation with it in a script, and leaves it in a run.
    if all(inputs.fill(slot) or not inputs.cell(slot.name) for slot in slots(template)):
        assert eval(str(text_of(template)), names) == wanted


def test_all_helpers_together_make_one_sound_module(tmp_path):
    sources = (path.read_text() for path in Path(kit.__file__).parent.glob("*.py"))
    helpers = [
        node.name for text in sources for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)
    ]
    linked = link("\n".join(helpers))
    text = "\n".join(["from __future__ import annotations", *linked.imports, *linked.definitions])

    assert set(helpers) <= set(top_names(text))
    assert [name for name, count in Counter(top_names(text)).items() if count > 1] == []
    assert linked.libraries == ["babel", "openpyxl", "playwright"]
    checked = subprocess.run(
        [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F", "-"],
        input=text.encode(),
        capture_output=True,
    )
    assert checked.returncode == 0, checked.stdout.decode()


def test_a_script_holds_only_its_own_helpers_and_names_its_libraries(tmp_path):
    scrape = script(tmp_path, "steps: [{for_each: items, steps: [{pick: Name}]}]\n" + LIST)
    entry = script(tmp_path, 'steps: [{fill: Day, with: "{Day|date:d MMM}"}, {click: Save, commits: true}]')

    assert {"each", "pick"} <= set(top_names(scrape)) - set(top_names(entry))
    assert {"fill", "saving", "as_date", "read_rows"} <= set(top_names(entry)) - set(top_names(scrape))
    assert "pip install playwright\n" in scrape
    assert "pip install playwright babel openpyxl\n" in entry
    assert "no ledger. It sends every row of the file, the taught one too" in ast.get_docstring(
        ast.parse(entry)
    )


@pytest.mark.parametrize(
    ("steps", "named"),
    [
        ("[{for_each_request: Notes}]", "`for_each_request`"),
        ("[{click: Go}, {if: {value: x, is: x}, then: [{verify_basket: x}]}]", "`verify_basket`"),
        ("[{click: Open, nth: 3rd}]", "`click` with `nth`"),
        ('[{fill: Hours, with: "{End|since:Start}"}]', "the filter `since`"),
        ('[{fill: Price, with: "{Price|number:many}"}]', "the filter `number`"),
        ("[{fill: Seats, with: '2'}]\ntargets: {Seats: {widget: stepper}}", "a plus/minus counter"),
        (
            "[{for_each: items, rule: {order: least}, steps: [{pick: Name}]}]\n" + LIST,
            "`for_each` with a `rule`",
        ),
    ],
)
def test_what_cannot_be_expressed_is_refused_by_name_with_nothing_written(tmp_path, steps, named):
    (tmp_path / "p.yaml").write_text(f"{START}steps: {steps}")
    (tmp_path / "script.py").write_text("mine")

    result = CliRunner().invoke(main, ["export", str(tmp_path / "p.yaml"), "-o", str(tmp_path / "script.py")])

    assert (result.exit_code, (tmp_path / "script.py").read_text()) == (2, "mine")
    assert named in result.output


def test_the_command_writes_a_script_and_never_over_the_program(tmp_path):
    text, path = script(tmp_path, "steps: [{click: Go}]"), tmp_path / "p.yaml"

    assert CliRunner().invoke(main, ["export", str(path)]).output == text
    assert CliRunner().invoke(main, ["export", str(path), "-o", str(tmp_path / "script.py")]).exit_code == 0
    assert (tmp_path / "script.py").read_text() == text
    assert CliRunner().invoke(main, ["export", str(path), "-o", str(path)]).exit_code == 2
    assert showonce.load(path).definition.steps
