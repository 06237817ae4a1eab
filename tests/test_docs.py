"""The manual stays true to the code."""

import ast
import inspect
import re
import shlex
from pathlib import Path

import click
import pytest

import showonce
from scripts import write_reference
from showonce.cli import main
from showonce.program import file

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_each_guarantee_names_a_test_that_exists():
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("test_*.py"))
    named = re.findall(r"`(test_\w+)`", (ROOT / "docs" / "guarantees.md").read_text())
    assert named
    assert [name for name in named if f"def {name}(" not in tests] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_whole_programs_load(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    for program in re.findall(r"```yaml\n(showonce: .*?)```", text, re.DOTALL):
        assert file.loads(program).steps


def test_the_command_reference_is_what_the_commands_say():
    assert write_reference.PAGE.read_text() == write_reference.reference(), "Run: make reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text()):
        headings = re.findall(r"^#+ (.*)", (page.parent / (name or page.name)).read_text(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]


def blocks(*languages):
    fenced = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
    pages = [page for page in PAGES if page != write_reference.PAGE]
    return [text for page in pages for kind, text in fenced.findall(page.read_text()) if kind in languages]


def test_each_command_line_of_the_manual_is_one_that_showonce_takes():
    text = "".join(blocks("", "sh", "bash")).replace("\\\n", " ")
    lines = re.findall(r"^(?:\$ )?showonce (.*)", text, re.MULTILINE)
    assert len(lines) > 30
    for line in lines:
        command, words = main, shlex.split(re.split(r" [>|]", line)[0], comments=True)
        while isinstance(command, click.Group) and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        context = click.Context(command)
        given, left_over, _ = command.make_parser(context).parse_args(words)
        missing = [one.name for one in command.params if one.required and one.name not in given]
        assert not (left_over or missing), line


def test_each_python_example_calls_what_exists_as_it_may_be_called():
    owners = {"showonce": showonce, "demo": showonce.Demonstration, "program": showonce.Program}
    calls = [
        node
        for text in blocks("python")
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(getattr(node.func, "value", None), "id", "") in owners
    ]
    assert len(calls) > 20
    for call in calls:
        owner = owners[call.func.value.id]
        given = call.args if owner is showonce else [owner, *call.args]
        named = {keyword.arg: keyword.value for keyword in call.keywords}
        inspect.signature(getattr(owner, call.func.attr)).bind(*given, **named)
