"""The manual stays true to the code."""

import re
from pathlib import Path

import pytest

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


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    options = (option.opts for command in main.commands.values() for option in command.params)
    assert [
        names for names in options if names[0][0] == "-" and not any(name in manual for name in names)
    ] == []
