"""`showonce review`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from showonce.cli.options import program_argument
from showonce.cli.terminal import count, printable, quoted, say

if TYPE_CHECKING:
    from showonce.api.programs import Program
    from showonce.program.requests import Answer
    from showonce.runner.ledger import Entry

_ANSWERS = {
    "done": "all of it is in the site as it should be",
    "again": "the next run sends it",
    "correct": "change cells, and the next run sends it",
    "skip": "it is never sent",
    "teach": "show this row in the browser",
    "open": "look at the screenshot",
    "later": "leave it as it is",
    "quit": "leave the rest as they are",
}


def _answer(typed: str) -> str:
    meant = [answer for answer in _ANSWERS if answer.startswith(typed.strip().lower())]
    if len(meant) != 1:
        raise click.BadParameter(f"Answer one of {', '.join(_ANSWERS)}, or its first letter.")
    return meant[0]


def _show(entry: "Entry", number: int, total: int) -> None:
    say(f"\n[{number}/{total}] Row {entry.line} ({entry.state}): {entry.note}")
    for name, cell in (entry.cells | entry.corrections).items():
        if not name.startswith("showonce_"):
            say(f"    {name}: {cell}")
    if entry.screenshot:
        say(f"  Screenshot: {entry.screenshot}")
    if entry.state == "uncertain":
        say("  Look in the site before you answer: sending it again could enter it twice.")


def _corrections(entry: "Entry") -> dict[str, str]:
    columns = {printable(name): name for name in entry.cells}
    corrections = {}
    while True:
        shown = click.prompt("  Column", type=click.Choice(list(columns), case_sensitive=False))
        corrections[columns[shown]] = click.prompt(f"  {shown}", default="", show_default=False).strip()
        if not click.confirm("  Correct another cell?"):
            return corrections


def _send_again(program: "Program", entry: "Entry", corrections: dict[str, str]) -> None:
    from showonce.api.reviewing import may_have_more_to_send, needs_address, settle

    went_through = may_have_more_to_send(program, entry) and click.confirm(
        f"  The row has several saves. Does the site have save number {entry.commits + 1}?", default=None
    )
    from_start = (
        entry.commits > 0
        and not went_through
        and click.confirm("  A part was saved before. Have you removed that part from the site?")
    )
    address = None
    if not from_start and needs_address(program, entry, commit_finished=went_through):
        question = "  Address of the page on which the rest of the row begins (none: where rows begin)"
        address = click.prompt(question, default="", show_default=False).strip()
    settle(
        program,
        entry,
        "again",
        corrections=corrections,
        from_start=from_start,
        commit_finished=went_through,
        address=address,
    )


def _act(program: "Program", entry: "Entry", answer: str) -> None:
    from showonce.api.reviewing import settle

    match answer:
        case "open" if entry.screenshot:
            click.launch(entry.screenshot)
        case "open":
            say("  This row has no screenshot.")
        case "teach" if program.definition.into:
            say("  This job works on files. Show it more examples with showonce learn --replace.")
        case "teach":
            from showonce.cli.teach import teach_row

            teach_row(program, entry)
        case "done" | "skip":
            settle(program, entry, "done" if answer == "done" else "skip")
        case "again" | "correct":
            _send_again(program, entry, _corrections(entry) if answer == "correct" else {})


def _answer_requests(program: "Program", entry: "Entry", just_kept: dict[str, "Answer"]) -> bool:
    """Ask about each request for which the row is parked. False if one is left open."""
    import asyncio

    from showonce.api.reviewing import answer
    from showonce.cli.doubts import ask_about
    from showonce.program.requests import wording

    async def read(prompt: str) -> str:
        return str(click.prompt(printable(prompt), default="", show_default=False, prompt_suffix=""))

    for doubt in entry.doubts:
        # An answer that was kept a moment ago, for another row, is not asked for again.
        given = just_kept.get(wording(doubt.request)) or asyncio.run(ask_about(doubt, say, read))
        if given is None:
            return False
        just_kept |= {wording(doubt.request): given} if given.keep else {}
        answer(program, entry, doubt.request, keep=given.keep, **given.model_dump())
    return True


def _settle(program: "Program", entry: "Entry", just_kept: dict[str, "Answer"]) -> str:
    """Ask until the person has decided, and return the answer."""
    from showonce.errors import BadInput
    from showonce.runner.ledger import LostRow

    try:
        if entry.doubts and _answer_requests(program, entry, just_kept):
            return "again"
    except LostRow as error:
        say(f"  {error}")
        return "later"
    while True:
        answer: str = click.prompt("  What now", default="later", value_proc=_answer)
        try:
            _act(program, entry, answer)
        except LostRow as error:
            say(f"  {error}")
            return "later"
        except BadInput as error:
            say(f"  {error}")
            continue
        if answer != "open":
            return answer


@click.command()
@program_argument
@click.option("--ledger", metavar="URL", help="The PostgreSQL database with the ledger, as for run.")
def review(program: Path, ledger: str | None) -> None:
    """Settle the rows that are parked, uncertain or failed.

    Each is shown with its reason and screenshot. Without answers on standard input, they are only listed.
    """
    import showonce
    from showonce.cli.terminal import someone_is_there

    entries = showonce.unsettled(showonce.load(program), ledger=ledger)
    if not entries:
        say("Nothing to review.")
        return
    say(f"{count(len(entries), 'row')} to review. For each, answer with a word or its first letter:")
    for answer, meaning in _ANSWERS.items():
        say(f"  {answer:8} {meaning}")
    answers: list[str] = []
    just_kept: dict[str, Answer] = {}
    listing = False
    for number, entry in enumerate(entries, 1):
        _show(entry, number, len(entries))
        try:
            # Teaching a row changes the file.
            answers += [] if listing else [_settle(showonce.load(program), entry, just_kept)]
        except click.Abort:
            say()
            listing = True
        if "quit" in answers or (listing and someone_is_there()):
            break
    if {"again", "correct"} & set(answers):
        say(f"\nTo send them, run the sheet again: showonce run {quoted(str(program))} --rows SHEET")
