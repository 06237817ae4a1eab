"""The JSON Schema agrees with the loader, on files as an editor reads them."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

import showonce
from showonce.cli import main
from showonce.program import file
from showonce.program.schema import schema
from showonce.program.steps import KINDS
from tests.program.test_file import FORMAT_1

SCHEMA = schema()
EDITOR = Draft202012Validator(SCHEMA)
MANUAL = "".join(path.read_text() for path in (Path(__file__).parents[2] / "docs").glob("*.md"))
PROGRAMS = [FORMAT_1, *re.findall(r"```yaml\n(showonce: .*?)```", MANUAL, re.DOTALL)]


def is_valid(text, version=(1, 2)):
    yaml = YAML(typ="safe", pure=True)
    yaml.version = version
    return EDITOR.is_valid(json.loads(json.dumps(yaml.load(text), default=str)))


def loads(text):
    try:
        return bool(file.loads(text))
    except showonce.BadInput:
        return False


def test_it_is_a_schema_and_describes_every_key_of_the_program_and_its_steps():
    Draft202012Validator.check_schema(SCHEMA)
    models = [SCHEMA, *(SCHEMA["$defs"][kind.__name__] for kind in KINDS)]
    assert [
        key for one in models for key, said in one["properties"].items() if "description" not in said
    ] == []


@pytest.mark.parametrize("version", [(1, 1), (1, 2)])
def test_programs_pass_as_people_write_them_and_as_they_are_saved(version):
    for text in PROGRAMS:
        assert is_valid(text, version), text
        assert is_valid(file.dumps(file.loads(text)), version), text


_PLACES = (
    "steps: [{{fill: Name, with: {}}}]",
    "steps: [{{click: Save, commits: {}}}]",
    "steps: [{{leave: {}}}]",
    "steps: [{{expect: {}}}]",
    "steps: [{{click: Save, {}: a}}]",
    "steps: [{{if: {{shows: a}}, else: {}}}]",
    "steps: [{{if: {{shows: a}}, then: [{}]}}]",
    "steps: [{{click: a}}]\ntargets: {{a: {{nth: {}}}}}",
    "steps: [{{click: a}}]\ncolumns: {{left_alone: {{A: {}}}}}",
    "steps: [{{click: a}}]\n{}: a",
    "steps: {}",
)
_VALUES = (
    *(
        "a",
        "42",
        "-3",
        "1",
        "1.5",
        "yes",
        "no",
        "true",
        '"7"',
        "2024-03-04",
        "null",
        "tab",
        "ask",
        "in",
        "start",
    ),
    *("section", "fill", "[]", "[{click: a}]", "{click: a}", "{clik: a}", "{secret: pw}", "{form: gone}"),
)


@settings(max_examples=253)
@given(st.sampled_from(_PLACES), st.sampled_from(_VALUES))
def test_it_accepts_what_loads_and_nothing_else(place, value):
    text = f"showonce: 1\n{place.format(value)}"
    assume(value[0].isalpha() or "{}: " not in place)
    # To an editor that reads YAML 1.1, this is what a plain yes looks like.
    assume(not (value == "true" and "left_alone" in place))
    assert is_valid(text) == loads(text)


def test_a_newer_format_is_refused():
    assert not is_valid("showonce: 2\nsteps: [{click: a}]")


def test_the_command_prints_it_or_names_it_in_programs_once(tmp_path):
    assert json.loads(CliRunner().invoke(main, ["schema"]).output) == SCHEMA
    path, written = tmp_path / "job.yaml", FORMAT_1.replace("\n", "\r\n").encode()
    path.write_bytes(b"\xef\xbb\xbf" + written)
    for _ in range(2):
        assert CliRunner().invoke(main, ["schema", str(path)]).exit_code == 0
    assert path.read_bytes() == b"# yaml-language-server: $schema=./showonce.schema.json\r\n" + written
    assert json.loads((tmp_path / "showonce.schema.json").read_text()) == SCHEMA
    program = showonce.load(path)
    program.allow_memo()
    assert path.read_text().startswith("# yaml-language-server")
