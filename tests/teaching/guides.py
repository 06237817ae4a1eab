"""A reader who follows the guides of the manual on the practice site, and types what their pages say."""

import re
import shlex
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from showonce.practice import teacher
from tests.support.jobs import Finished, command, start_command

DOCS = Path(__file__).parents[2] / "docs"
USUAL_PORT = 8470
USUAL_ADDRESS = f"http://127.0.0.1:{USUAL_PORT}"


@dataclass
class Typed:
    words: list[str]
    prints: list[str]
    """The lines that the page shows under it."""


def typed_on(page):
    """The `showonce` commands in a page's console blocks."""
    text = "".join(re.findall(r"^```console\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
    found = re.findall(r"^\$ showonce (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
    return [Typed(shlex.split(line), prints.splitlines()) for line, prints in found]


def check_output(typed, finished):
    """The page leaves out some lines, and how long it took."""

    def lines(text):
        return [re.sub(r" \([\d.]+ (s|min)\)", "", line).strip() for line in text]

    assert finished.status == 0, finished.output
    printed = lines(finished.output.splitlines())
    assert [line for line in lines(typed.prints) if line and line not in printed] == [], finished.output


class Reader:
    """Types the commands of one page in their order, and compares what they print with the page."""

    def __init__(self, name, desk=None):
        self._desk = desk
        self._page = (DOCS / name).read_text()
        self._left = typed_on(self._page)

    async def teaches(self):
        self._teaching = self._left.pop(0)
        return await self._desk.start(*self._teaching.words)

    async def saves(self, person, button="Save program"):
        check_output(self._teaching, await person.close(button))

    async def types_the_rest(self):
        assert self._left
        for typed in self._left:
            check_output(typed, await command(*typed.words))

    @asynccontextmanager
    async def serving(self):
        """For a page that begins with the practice site. Yields the address that the site got."""
        process = await start_command(*self._left[0].words)
        try:
            said = (await process.stdout.readuntil(b"Ctrl-C")).decode()
            url = re.search(r"http://[\d.]+:\d+", said)[0]
            typed, *self._left = typed_on(self._page.replace(USUAL_ADDRESS, url))
            check_output(typed, Finished(0, said))
            yield url
        finally:
            process.terminate()
            await process.communicate()


async def first_task(reader, photograph):
    """After the site is up. `photograph` is an `async (name)`."""
    person = await reader.teaches()
    page, row = person.page, await person.row()
    await teacher.sign_in(page)
    await page.get_by_label("Customer").fill(f"{row['First']} {row['Last']}")
    # At once, while the panel is still catching up with the typing.
    await person.drag("Email", page.get_by_label("Email"))
    await page.get_by_label("Phone").fill(row["Phone"])
    await person.sees("Fill Phone with Phone")
    await photograph("teaching")
    await teacher.enter(page, row)
    await person.sees("This row is in")
    await person.press("Finish")
    await person.sees("Check the program")
    await photograph("finishing")
    await reader.saves(person)
    await reader.types_the_rest()
