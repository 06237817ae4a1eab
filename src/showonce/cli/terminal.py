"""Talking to the person at the terminal, if there is one."""

import re
import sys

import click

from showonce.errors import Question, nobody


def someone_is_there() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def printable(text: str) -> str:
    """Text from a page or a sheet must not be able to send commands to the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "�", text)


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def ask(question: Question) -> str:
    if not someone_is_there():
        return nobody(question)
    say(question.text, err=True)
    if not question.choices:
        return str(click.prompt("Answer", default="", show_default=False, err=True)).strip()
    for number, words in enumerate(question.choices.values(), 1):
        say(f"  {number}. {words}", err=True)
    chosen: int = click.prompt("Number", type=click.IntRange(1, len(question.choices)), err=True)
    return list(question.choices)[chosen - 1]


def ask_secret(name: str) -> str:
    return str(click.prompt(f'Secret "{name}" (not kept)', hide_input=True, err=True))


def wait_for_person(request: str) -> None:
    click.prompt(f"{request} Then press Enter here", default="", show_default=False, err=True)
