"""`train collect`: draw instructions, carry them out, and keep the steps of those that succeed."""

import asyncio
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from showonce.agent.examples import DEFAULT_PAGE_TOKENS, Example
from showonce.agent.minds import thinking
from showonce.agent.models import Model, as_model, check_page_tokens
from showonce.api.programs import Programs, gather
from showonce.api.teaching import web_address
from showonce.browser.launch import browsers
from showonce.engine.stops import Stop
from showonce.engine.surface import SurfaceError
from showonce.errors import BadInput
from showonce.runner.secrets import AskSecret
from showonce.runner.settings import DEFAULT_TIMEOUT_S, Settings
from showonce.train.collect.output import Output, output
from showonce.train.collect.performing import Performer, Script
from showonce.train.collect.templates import Drawn, read_templates
from showonce.train.settings import Progress, Tell, unheard

MOST_EPISODES = 100_000
# After this many failures in a row, the site is down or the templates do not fit it.
_LONGEST_STREAK = 10


@dataclass
class Collected:
    drawn: int
    """How many different instructions there were. The templates may give fewer than were asked for."""
    earlier: int = 0
    """Episodes that the file had already."""
    passed_over: int = 0
    """Episodes that an earlier call began and did not keep. They may have committed."""
    kept: int = 0
    steps: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    """How many episodes failed, by reason."""
    stopped: str = ""
    """Why not all were tried."""

    @property
    def ok(self) -> bool:
        return not self.stopped and self.kept + self.earlier > 0


async def _work(
    todo: Sequence[tuple[Drawn, Script | None]],
    performer: Performer,
    file: Output,
    result: Collected,
    *,
    workers: int,
    progress: Progress,
) -> None:
    """Episodes overlap, and are written in the order in which they were drawn."""
    async with browsers(headless=True) as source:

        async def episode(drawn: Drawn, script: Script | None) -> list[Example] | str:
            # A browser that will not start again stops the command, and not just this episode.
            await source.get()
            if performer.yes:
                file.begin(performer.clean(drawn.instruction))
            try:
                return await performer.perform(drawn, script, source)
            except (Stop, SurfaceError, BadInput) as error:
                return performer.clean(str(error))

        await source.get()
        waiting, streak = iter(todo), 0
        running = deque(asyncio.create_task(episode(*one)) for one in islice(waiting, workers))
        try:
            while running:
                outcome = await running.popleft()
                if isinstance(outcome, str):
                    result.dropped[outcome] += 1
                    streak += 1
                else:
                    file.keep(outcome)
                    result.kept, result.steps, streak = result.kept + 1, result.steps + len(outcome), 0
                left = len(todo) - result.kept - result.dropped.total()
                progress(result.drawn - left, result.drawn, f"episodes, {result.dropped.total()} dropped")
                if streak == _LONGEST_STREAK and left > len(running):
                    result.stopped = f"Stopped after {streak} episodes in a row had failed."
                if not result.stopped:
                    running.extend(asyncio.create_task(episode(*one)) for one in islice(waiting, 1))
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)


async def collect(
    templates: str | Path,
    out: str | Path,
    programs: Programs | None = None,
    *,
    model: str | Path | Model | None = None,
    url: str | None = None,
    episodes: int = 100,
    seed: int = 0,
    yes: bool = False,
    allow: Sequence[str] = (),
    page_tokens: int = DEFAULT_PAGE_TOKENS,
    workers: int = 1,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    progress: Progress = unheard,
    tell: Tell = unheard,
    ask_secret: AskSecret | None = None,
) -> Collected:
    """Add to `out` the episodes that it lacks. Nothing is committed on the site without `yes`.

    `BadInput` is raised before any site is opened. An episode that fails shows in the result.

    >>> result = await collect("homes.templates.yaml", "steps.jsonl", "homes.yaml", episodes=200)
    >>> result.kept, result.dropped.total()
    (197, 3)
    """
    Settings(workers=workers, timeout_s=timeout_s)
    check_page_tokens(page_tokens)
    if not 1 <= episodes <= MOST_EPISODES:
        raise BadInput(f"The number of episodes must be from 1 to {MOST_EPISODES:,}, not {episodes}.")
    drawn = list(islice(read_templates(Path(templates).expanduser()).instructions(seed), episodes))
    known, agent = gather(programs or ()), None if model is None else as_model(model)
    if not (known or (agent and url)):
        raise BadInput("Something has to carry the instructions out. Give a program, or --model and --url.")
    url = url and web_address(url)
    performer = Performer(known, agent, url, allow, yes, page_tokens, timeout_s, ask_secret)
    scripted = [(one, await performer.script_for(one)) for one in drawn]
    if agent:
        async with thinking(agent, "", str) as models:
            tell(models.notice)
    result, todo = Collected(len(drawn)), []
    with output(Path(out).expanduser(), page_tokens=page_tokens) as file:
        for one, script in scripted:
            if (instruction := performer.clean(one.instruction)) in file.kept:
                result.earlier += 1
            elif file.was_begun(instruction):
                result.passed_over += 1
            else:
                todo.append((one, script))
        if todo:
            await _work(todo, performer, file, result, workers=workers, progress=progress)
    return result
