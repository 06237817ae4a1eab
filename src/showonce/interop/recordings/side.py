"""A Selenium IDE project: which of its tests to take, and how its locators and texts are written."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pydantic import BaseModel

from showonce.errors import Ask, BadInput, Question
from showonce.interop.recordings.deeds import MOST_STEPS
from showonce.interop.recordings.elements import by_attribute

VARIABLE = re.compile(r"\$\{(.*?)\}")
_ESCAPES = {"\\": "\\", "n": "\n", "r": "\r"}
# Tests can run each other in a ring, and variables can double each other.
_DEEPEST_RUN = 20
_LONGEST_TEXT = 100_000


class Command(BaseModel):
    command: str | None = ""
    target: str | None = ""
    value: str | None = ""
    targets: list[list[str | None]] | None = None
    skip: bool = False
    opensWindow: bool = False
    windowHandleName: str = ""


class _Test(BaseModel):
    id: str = ""
    name: str = ""
    commands: list[Command]


class _Suite(BaseModel):
    name: str = ""
    tests: list[str] = []
    persistSession: bool = False


class Project(BaseModel):
    url: str | None = ""
    tests: list[_Test]
    suites: list[_Suite] = []


def chosen_tests(project: Project, name: str, wanted: str | None, ask: Ask) -> list[_Test]:
    """The test or suite that is named; else the only test that no other runs; else the person's choice."""
    by_id = {test.id: test for test in project.tests}
    suites = {one.name: [by_id[key] for key in one.tests if key in by_id] for one in project.suites}
    if wanted is None:
        called = {one.target for test in project.tests for one in test.commands if one.command == "run"}
        filled = [test for test in project.tests if test.commands]
        own = [test for test in filled if test.name not in called] or filled
        # A suite that keeps its browser is one job in parts, such as a sign-in and an entry.
        whole = [suites[one.name] for one in project.suites if one.persistSession]
        whole = [tests for tests in whole if all(test in tests for test in own)]
        if len(own) < 2 or len(whole) == 1:
            return own if len(own) < 2 else whole[0]
        names = ", ".join(f'"{test.name}"' for test in own)
        text = f"{name} has {len(own)} tests, and a program is made of one: {names}."
        wanted = ask(Question(text, {test.name: test.name for test in own}, "Name one with --test."))
    if found := [test for test in project.tests if test.name == wanted][:1] or suites.get(wanted):
        return found
    known = ", ".join(f'"{one}"' for one in [*(test.name for test in project.tests), *suites])
    raise BadInput(f'{name} has no test or suite "{wanted}". Name one of: {known}.')


def commands_of(project: Project, tests: Sequence[_Test], name: str) -> Iterator[tuple[str, Command]]:
    """Each command with its place, and in place of a `run` those of the test that it names."""
    by_name, left = {test.name: test for test in project.tests}, MOST_STEPS

    def inside(test: _Test, depth: int) -> Iterator[tuple[str, Command]]:
        nonlocal left
        for number, one in enumerate(test.commands, 1):
            left -= 1
            if left < 0 or depth > _DEEPEST_RUN:
                raise BadInput(
                    f"{name} is past the limit of {MOST_STEPS:,} commands, or of {_DEEPEST_RUN} tests that "
                    "run each other. Keep only the commands for one row."
                )
            if one.command == "run" and not one.skip and one.target in by_name:
                yield from inside(by_name[one.target], depth + 1)
            else:
                where = f' of "{test.name}"' if len(project.tests) > 1 else ""
                yield f"command {number}{where} ({(one.command or '')[:40]})", one

    for test in tests:
        yield from inside(test, 0)


def interpolated(text: str | None, variables: Mapping[str, str]) -> str:
    """The text as Selenium IDE plays it. A variable that was never stored stays as it is written."""
    text = (text or "").strip()
    # This is how a browser reports a chosen file, whose name may begin with n or r.
    if text.startswith("C:\\fakepath\\"):
        return text

    length = 0

    def meant(found: re.Match[str]) -> str:
        if found[1]:
            return _ESCAPES[found[1]]
        return variables.get(found[2], "\xa0" if found[2] == "nbsp" else found[0])

    def bounded(found: re.Match[str]) -> str:
        nonlocal length
        length += len(piece := meant(found))
        if length > _LONGEST_TEXT:
            raise BadInput(f"A variable makes a text of over {_LONGEST_TEXT:,} characters. Shorten it.")
        return piece

    return re.sub(rf"\\([\\nr])|{VARIABLE.pattern}", bounded, text)


def xpath_text(text: str) -> str:
    """XPath has no escapes."""
    if '"' not in text:
        return f'"{text}"'
    return "concat(" + ", '\"', ".join(f'"{piece}"' for piece in text.split('"')) + ")"


def selector_for(locator: str) -> str | None:
    """The locator in Puppeteer's syntax. None if Selenium IDE has no such strategy."""
    kind, _, rest = ("xpath", "", locator) if locator.startswith(("/", "(/")) else locator.partition("=")
    match kind if rest else None:
        case "id" | "name":
            return by_attribute(kind, rest)
        case "css":
            return rest
        case "xpath":
            # Some releases wrote a backslash before every quote.
            return "xpath/" + rest.replace("\\'", "'")
        case "link" | "linkText":
            return f'aria/{rest}[role="link"]'
        case "partialLinkText":
            return f"xpath///a[contains(normalize-space(), {xpath_text(rest)})]"
    return None
