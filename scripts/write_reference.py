"""Write docs/commands.md from the commands' own help."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click

from showonce.cli import main

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
_HEAD = """\
# Commands

<!-- Written by `make reference` from the help of each command. Change it there. -->

The exit status is 0 if all is done, 1 if something is not, and 2 for bad input or usage.
"""


def _commands(context: click.Context) -> Iterator[click.Context]:
    group = context.command
    if not isinstance(group, click.Group):
        yield context
        return
    for name in group.list_commands(context):
        yield from _commands(click.Context(group.commands[name], context, info_name=name))


def _section(context: click.Context) -> str:
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    paragraphs = inspect.cleandoc(command.help or "").split("\n\n")
    # Click marks a paragraph that is to be shown as it is written.
    parts = [f"```{text[1:]}\n```" if text.startswith("\b") else text for text in paragraphs]
    records = filter(
        None, (one.get_help_record(context) for one in command.params if isinstance(one, click.Option))
    )
    rows = [
        f"| `{names}` | {text} |" for names, text in ([c.replace("|", r"\|") for c in r] for r in records)
    ]
    table = ["\n".join(["| Option | Meaning |", "|---|---|", *rows])] if rows else []
    title = context.command_path.removeprefix("showonce ")
    return "\n\n".join([f"## {title}", f"```\n{usage}\n```", *parts, *table])


def reference() -> str:
    sections = map(_section, _commands(click.Context(main, info_name="showonce")))
    return _HEAD + "\n" + "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
