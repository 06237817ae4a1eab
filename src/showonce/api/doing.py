"""`do`: carry out a sentence."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from rapidfuzz import fuzz, process

from showonce.api.agent import Model, improvise
from showonce.api.choosing import Unclear, choose
from showonce.api.programs import Program, Programs, gather
from showonce.api.running import run
from showonce.api.teaching import web_address
from showonce.browser.launch import browsers, open_address
from showonce.browser.live import LiveSurface
from showonce.browser.logins import new_page
from showonce.errors import BadInput
from showonce.meaning.sentences import LONGEST_SENTENCE
from showonce.page.request import same_site
from showonce.page.snapshot import Snapshot
from showonce.runner.folder import Folder
from showonce.runner.results import NOTE, STATUS, Result
from showonce.runner.settings import DEFAULT_TIMEOUT_S, Observer
from showonce.values.text import squash

if TYPE_CHECKING:
    from playwright.async_api import Page


class _Apart(Folder):
    """For a run on a caller's page, which takes up no row that was begun elsewhere and shares none."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(None)
        self._kept = folder

    @property
    def downloads(self) -> Path:
        return self._kept.downloads

    def part(self, name: str) -> Path:
        return self._kept.part(name) if name == "screenshots" else super().part(name)


def _refusal(reason: str) -> Result:
    return Result(
        ok=False, records=[{STATUS: "parked", NOTE: reason}], counts=Counter(parked=1), stopped=reason
    )


def _none_fits(programs: Sequence[Program], sentence: str) -> str:
    known = [wording.says for program in programs for wording in program.definition.instructions]
    near = process.extractOne(
        sentence, known, scorer=fuzz.token_set_ratio, processor=str.lower, score_cutoff=50
    )
    hint = f' The nearest is "{near[0]}"' + ("" if near[0].endswith((".", "?", "!")) else ".") if near else ""
    return f"No program fits this instruction, and nothing was done.{hint} Show it with: teach --instruction."


async def _look(page: "Page | None", url: str | None, timeout_s: float) -> Snapshot | None:
    async with AsyncExitStack() as stack:
        if url and page is None:
            source = await stack.enter_async_context(browsers(headless=True))
            page = await new_page(source, login=url)
        if page is None:
            return None
        if url:
            await open_address(page, url)
        live = LiveSurface.on(page, timeout_s=timeout_s, frames=True, downloads=Path.cwd())
        return await (await stack.enter_async_context(live)).snapshot()


def _starting_at(url: str, programs: Sequence[Program]) -> list[Program]:
    """Among several, one that signs in to another site is left out, since it would bring its password."""
    return [
        Program(one.definition.model_copy(update={"start": url}), one.folder, text=one.text)
        for one in programs
        if len(programs) == 1 or not one.definition.secrets() or same_site(one.definition.start or url, url)
    ]


async def do(
    programs: Programs | None,
    instruction: str,
    page: "Page | None" = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    *,
    url: str | None = None,
    dry_run: bool = False,
    watch: bool = False,
    observer: Observer | None = None,
    model: str | Path | Model | None = None,
    save: str | Path | None = None,
    yes: bool = False,
    allow: Sequence[str] = (),
) -> Result:
    """Choose the program that fits the instruction, fill in its parameters, and run it.

    If none fits, nothing is done: the result is not `ok`, and `stopped` says why. With `model`, that language
    model, or the planner that was trained into that folder, then works it out instead. `url` is where to
    begin, in place of a program's own start.

    >>> result = await showonce.do("programs/", "Forward the mail from Ada to Grace")
    >>> result.ok
    True
    """
    sentence = squash(instruction)
    if not sentence or len(sentence) > LONGEST_SENTENCE:
        raise BadInput(f"An instruction is a sentence of 1 to {LONGEST_SENTENCE} characters.")
    known, url = gather(programs or ()), url and web_address(url)
    try:
        candidates = _starting_at(url, known) if url else known
        choice = await choose(candidates, sentence, lambda: _look(page, url, timeout_s), insist=not model)
    except Unclear as unclear:
        return _refusal(str(unclear))
    if choice:
        if page is None and choice.program.definition.start is None:
            raise BadInput(
                "The program that fits was taught on a given page. Say where to begin, with --url."
            )
        return await run(
            choice.program
            if page is None
            else Program(choice.program.definition, _Apart(choice.program.folder)),
            page=page,
            timeout_s=timeout_s,
            values=choice.cells,
            dry_run=dry_run,
            watch=watch,
            observer=observer,
        )
    starts = {program.definition.start for program in known}
    if model and page is None and url is None and len(starts) == 1:
        url = starts.pop()
    result = (
        None
        if dry_run
        else await improvise(
            instruction,
            model=model,
            url=url,
            page=page,
            save=save,
            yes=yes,
            allow=allow,
            timeout_s=timeout_s,
            watch=watch,
            observer=observer,
        )
    )
    return result or _refusal(_none_fits(known, sentence))
