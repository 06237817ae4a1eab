"""`showonce schema` and `showonce completion`: help from an editor and from a shell."""

from pathlib import Path

import click

from showonce.cli.options import FILE
from showonce.cli.terminal import say

SCHEMA_FILE = "showonce.schema.json"
_MODELINE = "# yaml-language-server: $schema="


def _link(path: Path, schema: str) -> None:
    import re

    import showonce
    from showonce.documents.atomic import write_atomically

    program = showonce.load(path).path
    assert program is not None
    write_atomically(program.with_name(SCHEMA_FILE), schema.encode(), mode=0o644)
    text = program.read_bytes().decode("utf-8-sig")
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = re.sub(rf"\A{re.escape(_MODELINE)}.*\n", "", text)
    linked = f"{_MODELINE}./{SCHEMA_FILE}{line_end}{text}"
    write_atomically(program, linked.encode(), mode=program.stat().st_mode & 0o777)
    say(f"{path} now names {SCHEMA_FILE}, which is beside it.")


@click.command()
@click.argument("programs", type=FILE, metavar="[PROGRAM.yaml]...", nargs=-1)
def schema(programs: tuple[Path, ...]) -> None:
    """Print the JSON Schema of program files, for an editor.

    Given programs, write it beside them instead, and name it in a comment on their first line. Editors
    with a YAML language server then check and complete them.
    """
    import json

    from showonce.program.schema import schema as generated

    text = json.dumps(generated(), indent=2)
    for path in programs:
        _link(path, f"{text}\n")
    if not programs:
        say(text)


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script with which a shell completes commands, options and files.

    \b
    bash, in ~/.bashrc:     eval "$(showonce completion bash)"
    zsh, in ~/.zshrc:       eval "$(showonce completion zsh)"
    fish, in config.fish:   showonce completion fish | source
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer is not None
    # As bytes, since Git Bash on Windows could not read the line ends of a text.
    click.echo(completer(context.find_root().command, {}, "showonce", "_SHOWONCE_COMPLETE").source().encode())
