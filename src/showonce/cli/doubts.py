"""Asking at the terminal what a request means, in a run and in review."""

import re
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from showonce.engine.requests.talk import Doubt
    from showonce.program.requests import Answer

Read = Callable[[str], Awaitable[str | None]]
"""Shows a prompt and returns the line that is typed. None if nobody will."""


async def _answer(typed: str, doubt: "Doubt", read: Read) -> "Answer | None":
    from showonce.program.requests import Answer

    names = {str(number): one.name for number, one in enumerate(doubt.candidates, 1)}
    numbers = re.split(r"[\s,+]+", typed)
    if all(number in names for number in numbers):
        return Answer(choose=[names[number] for number in dict.fromkeys(numbers)])
    if typed == "r" and (words := (await read("  In other words, such as the page's own: ") or "").strip()):
        return Answer(say=words)
    if typed == "m" and doubt.memo:
        return Answer(memo=True)
    return Answer(leave_out=True) if typed == "x" else None


async def ask_about(doubt: "Doubt", say: Callable[[str], None], read: Read) -> "Answer | None":
    """None leaves the row parked."""
    say(f'  "{doubt.request}": {doubt.reason}')
    for number, candidate in enumerate(doubt.candidates, 1):
        say(f"    {number}  {candidate.name}")
    say("    r  say it in other words")
    if doubt.memo:
        say(f"    m  write it into {doubt.memo}")
    say("    x  leave it out")
    while typed := (
        await read("  Your answer (several numbers for several; none to park the row): ") or ""
    ).strip():
        if answer := await _answer(typed.lower(), doubt, read):
            always = await read(f'  Keep this for every row that says "{doubt.request}"? [y/N]: ') or ""
            return answer.model_copy(update={"keep": always.strip().lower() in ("y", "yes")})
        say("  Type one of the numbers or letters above.")
    return None
