"""Talking to the person at the terminal, if there is one."""

import codecs
import io
import os
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Thread
from typing import Any

import click

from showonce.cli.interrupts import interrupt_raises
from showonce.errors import Question, nobody

_LOOK_AT_KEYS_S = 0.1
_STAND_INS = {"…": "...", "→": "->", "•": "*", "“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "�": "?"}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Punctuation gets a plainer mark. A letter gets its escape, which unlike a "?" loses nothing."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _STAND_INS.get(character, character).encode("ascii", "backslashreplace").decode(), error.start + 1


def prepare_output() -> None:
    """Make the output take any text, whatever the locale."""
    codecs.register_error("showonce", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # ASCII is what a job gets when no locale is set, and its log is then read as UTF-8.
            is_unset = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if is_unset else None, errors="showonce")


def someone_is_there() -> bool:
    """Questions go to the error stream. On Windows, even a scheduled task's input is a terminal."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def quoted(argument: object) -> str:
    """As it is typed in a command on this system."""
    text = str(argument)
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'
    return shlex.quote(text)


def printable(text: str) -> str:
    """Text from a page or a sheet must not be able to send commands to the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "�", text)


def say(text: str = "", *, err: bool = False, newline: bool = True) -> None:
    click.echo(printable(text), err=err, nl=newline)


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _prompt(text: str, **options: Any) -> Any:
    with interrupt_raises():
        return click.prompt(text, err=True, **options)


def ask(question: Question) -> str:
    if not someone_is_there():
        return nobody(question)
    say(question.text, err=True)
    if not question.choices:
        return str(_prompt("Answer", default="", show_default=False)).strip()
    for number, words in enumerate(question.choices.values(), 1):
        say(f"  {number}. {words}", err=True)
    chosen: int = _prompt("Number", type=click.IntRange(1, len(question.choices)))
    return list(question.choices)[chosen - 1]


def ask_secret(name: str) -> str:
    return str(_prompt(f'Secret "{name}" (not kept)', hide_input=True))


@cache
def _entered() -> SimpleQueue[bytes]:
    """What is entered from now on. A read cannot be called off, so one thread does them all."""
    lines: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        # Past `sys.stdin`, whose lock Python needs back when it exits.
        with suppress(OSError):
            while line := os.read(0, 4096):
                lines.put(line)

    Thread(target=read, daemon=True).start()
    return lines


async def read_line(prompt: str, *, give_up: Callable[[], bool] = lambda: False) -> str | None:
    """The next line that is typed, while the run goes on."""
    import asyncio

    lines = _entered()
    while someone_is_there() and not lines.empty():
        lines.get()
    say(prompt, err=True, newline=not prompt.endswith(" "))
    while lines.empty():
        if give_up():
            return None
        await asyncio.sleep(_LOOK_AT_KEYS_S)
    # A Windows console gives its own code page here, while `sys.stdin` claims UTF-8.
    return lines.get().decode(os.device_encoding(0) or "utf-8", errors="replace")


async def wait_for_person(request: str, *, give_up: Callable[[], bool] = lambda: False) -> bool:
    """True once Enter is pressed."""
    return await read_line(f"{request} Then press Enter here.", give_up=give_up) is not None
