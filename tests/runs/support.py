"""A saved job, a terminal to run it in, and ways to look at what it leaves behind."""

import asyncio
import gzip
import os
import pty
import re
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import showonce
from showonce.runner.settings import Observer
from tests.support.jobs import command, read_csv, start_command, write_csv

TIMEOUT_S = 8
_PATIENCE_S = 90


class Job:
    def __init__(self, site, folder, browser):
        self.site = site
        self.path, self.sheet, self.out = folder / "job.yaml", folder / "rows.csv", folder / "out.csv"
        self._browser = browser

    @asynccontextmanager
    async def _page(self):
        async with await self._browser.new_context() as context:
            yield await context.new_page()

    async def teach(self, rows, teachers):
        """A teacher is an `async (page, row)`, or the name of a method of the demonstration."""
        write_csv(self.sheet, rows)
        async with (
            self._page() as page,
            showonce.teach(self.site.url, rows=self.sheet, page=page) as demo,
        ):
            for teacher in teachers:
                await (getattr(demo, teacher)() if isinstance(teacher, str) else teacher(page, demo.row))
            (await demo.finish()).save(self.path)

    async def run(self, rows=None, **options):
        """Through the API, in the shared browser."""
        async with self._page() as page:
            return await showonce.run(self.path, rows or self.sheet, page, timeout_s=TIMEOUT_S, **options)

    def arguments(self, *more):
        return ["run", self.path, "--rows", self.sheet, "-o", self.out, "--timeout", TIMEOUT_S, *more]

    async def command(self, *more):
        return await command(*self.arguments(*more))

    async def start(self, *more):
        return await start_command(*self.arguments(*more))

    async def review(self, *answers):
        return await command("review", self.path, typed="".join(f"{answer}\n" for answer in answers))

    def written(self):
        return [row["showonce_status"] for row in read_csv(self.out)]


class Answering(Observer):
    def __init__(self, *answers):
        self.questions = []
        self._answers = list(answers)

    def ask(self, question):
        self.questions.append(question)
        return self._answers.pop(0)


async def until(condition):
    async with asyncio.timeout(_PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.01)


async def output_of(process):
    output = (await process.communicate())[0].decode()
    assert not re.search("Traceback|Warning|never retrieved|EPIPE", output), output
    return output


def each_once(rows):
    return sorted(tuple(row.values()) for row in rows)


def everything_in(folder):
    """The bytes of every file below a folder, unpacked."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path: gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for path in files
    }


def processes():
    """The parent of each living process, by its id."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            parents |= {} if state == "Z" else {int(path.parent.name): int(parent)}
    return parents


def children(pid):
    return [child for child, parent in processes().items() if parent == pid]


def descendants(pid):
    return [one for child in children(pid) for one in (child, *descendants(child))]


class Terminal:
    """`showonce` on a pseudo-terminal of its own, where Ctrl-C goes to the whole process group."""

    def __init__(self, process, descriptor):
        self.process = process
        self._descriptor = descriptor
        self._shown = b""

    @property
    def text(self):
        with suppress(OSError):
            while more := os.read(self._descriptor, 65536):
                self._shown += more
        return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", self._shown.decode(errors="replace"))

    async def shows(self, words):
        await until(lambda: self.process.returncode is not None or words in self.text)
        assert words in self.text

    def type(self, keys):
        os.write(self._descriptor, keys.encode())

    async def status(self):
        await until(lambda: (self.text, self.process.returncode)[1] is not None)
        assert "Traceback" not in self.text, self.text
        return self.process.returncode


@asynccontextmanager
async def terminal(*arguments):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "showonce", *map(str, arguments)),
        preexec_fn=lambda: os.login_tty(theirs),
        pass_fds=[theirs],
        env={**os.environ, "TERM": "xterm", "COLUMNS": "100"},
    )
    os.close(theirs)
    try:
        yield Terminal(process, ours)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        os.close(ours)
