"""`learn_from`: a program from a before and an after, or from watching a target while the user works."""

import asyncio
from collections.abc import Awaitable, Collection
from pathlib import Path

from showonce.api.examples import Example
from showonce.api.programs import Program
from showonce.documents.targets.handling import Tree
from showonce.errors import BadInput
from showonce.learn.states.fallback import Advice
from showonce.program import english
from showonce.runner.settings import Observer
from showonce.values.text import fold

# A state counts once it has lasted from one look to the next: an editor saves in several steps.
_LOOK_S = 0.25
_MOST_LOOKS_AT_THE_END = 20


def _look(target: Path) -> object:
    """Equal for as long as nothing changes. None while an editor has taken the file away to save it."""
    try:
        if target.is_dir():
            return Tree.of(target).sizes
        status = target.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _understood(example: Example) -> list[str]:
    try:
        return [
            "  " * (depth + 1) + text for depth, text in english.outline(example.learn().definition.steps)
        ]
    except (BadInput, OSError) as error:
        return [f"Not understood yet: {error}"]


async def _follow(example: Example, until: Awaitable[object], observer: Observer) -> None:
    ended, said = asyncio.ensure_future(until), list[str]()
    judged = last = _look(example.after)
    observer.told(f"Watching {example.after}. Do one example there{', and save' * example.after.is_file()}.")
    try:
        while not (await asyncio.wait([ended], timeout=_LOOK_S))[0]:
            now, earlier = _look(example.after), last
            last = now
            if now is not None and now == earlier != judged:
                judged, lines = now, _understood(example)
                if any(line not in lines for line in said if line.startswith(" ")):
                    observer.told("Now:")
                    said = []
                for line in (line for line in lines if line not in said):
                    observer.told(line)
                said = lines
        ended.result()
    finally:
        ended.cancel()
    for _ in range(_MOST_LOOKS_AT_THE_END):
        await asyncio.sleep(_LOOK_S)
        now, earlier = _look(example.after), last
        if now is not None and now == earlier:
            return
        last = now


async def learn_from(
    example: str | Path,
    *,
    before: str | Path | None = None,
    after: str | Path | None = None,
    watch: str | Path | None = None,
    until: Awaitable[object] | None = None,
    heed: Collection[str] = (),
    ignore: Collection[str] = (),
    sheet: str | None = None,
    time_zone: str | None = None,
    observer: Observer | None = None,
) -> Program:
    """Learn how a record of `example` went into a sheet or a calendar, or what became of a file in a folder.

    Give two states of the target, or `watch` it `until` something has been awaited. `heed` and `ignore` take
    "case", "format" and the names of columns. `observer` is told of each step, and asked when two
    explanations fit. Raises `BadInput` if the example cannot be explained.

    >>> program = await showonce.learn_from("sports.ics", before="empty.xlsx", after="games.xlsx")
    >>> await showonce.run(program, "sports.ics", into="games.xlsx")
    """
    observer = observer or Observer()
    if (
        bool(watch) == bool(before or after)
        or bool(before) != bool(after)
        or bool(watch) != (until is not None)
    ):
        raise BadInput("Give either --before and --after, or --watch (in Python, with `until`).")
    source, old, new = (
        Path(path or "").expanduser().resolve() for path in (example, before or watch, after or watch)
    )
    if not watch and old == new:
        raise BadInput(
            "--before and --after are the same. Keep a copy from before the example, or use --watch."
        )
    advice = Advice({*map(fold, heed)}, {*map(fold, ignore)})
    shown = Example(source, old, new, advice, sheet, time_zone)
    if until is not None:
        await _follow(shown, until, observer)
    program = shown.learn(observer.ask)
    for note in shown.notes:
        observer.told(note)
    return program
