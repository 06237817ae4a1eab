"""Teaching and running jobs as users do."""

import asyncio
import csv
import sys
from dataclasses import dataclass

import showonce


async def taught(url, rows, *teachers, **options):
    """The program from one shown row for each teacher, which is an `async (page, row)`."""
    async with showonce.teach(url, rows=rows, headless=True, **options) as demo:
        for number, teacher in enumerate(teachers):
            if number:
                await demo.next_row()
            await teacher(demo.page, demo.row)
        return await demo.finish()


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_csv(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def statuses(result):
    return [record["showonce_status"] for record in result.records]


def notes(result):
    return [record["showonce_note"] for record in result.records]


@dataclass
class Finished:
    status: int
    output: str


async def start_command(*arguments):
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-m", "showonce", *map(str, arguments))
    return await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.STDOUT, start_new_session=True
    )


async def command(*arguments, typed=""):
    """Run `showonce` in a process of its own, with no terminal."""
    process = await start_command(*arguments)
    output = (await process.communicate(typed.encode()))[0].decode()
    assert "Traceback" not in output, output
    return Finished(process.returncode, output)
