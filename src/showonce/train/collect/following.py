"""Carrying an instruction out with a taught program, and noting each step before the interpreter does it."""

from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.agent.gate import Gate
from showonce.agent.hands import come_to_rest, newest_tab
from showonce.agent.sending import cause_of
from showonce.api.programs import Program
from showonce.api.running import run
from showonce.browser.fence import Fence
from showonce.browser.live import LiveSurface
from showonce.engine.fitting import steps_taken
from showonce.engine.gate import Upcoming
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed, Parked
from showonce.errors import BadInput, nobody
from showonce.page.calling import options_for
from showonce.page.finding import Query, find
from showonce.page.groups import group_of
from showonce.page.openers import openers
from showonce.page.snapshot import Node, Snapshot
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import Program as Definition
from showonce.program.template import literal
from showonce.runner.folder import Folder
from showonce.runner.settings import Observer
from showonce.trace.secrecy import redact
from showonce.train.collect.notebook import Notebook
from showonce.values.spoken import split_spoken

if TYPE_CHECKING:
    from playwright.async_api import Page

_BEYOND_A_PLANNER = (s.Pick, s.Drag, s.ForEachRequest, s.Filing)


def check_followable(program: Program) -> None:
    name = program.path.name if program.path else "The program"
    if program.definition.into:
        raise BadInput(f"{name} works on files, and a planner on pages. Give a program for a site.")
    for step in program.definition.every_step():
        counts = isinstance(step, s.Click) and (step.nth or step.take or step.until)
        if counts or isinstance(step, _BEYOND_A_PLANNER):
            raise BadInput(
                f"{name} has a step that a planner cannot learn: {english.sentence(step)}. "
                "Give a program that does not read values, drag, count clicks or fulfil requests."
            )


def _as_done(step: s.AimedStep, node: Node, query: Query, value: str | None) -> list[tuple[s.Step, Node]]:
    """The step with its cells filled in. A choice among boxes is a tick of each."""
    if not isinstance(step, s.Entering) or isinstance(step.value, s.Secret) or value is None:
        return [(step, node)]
    boxes = group_of(node) if isinstance(step, s.Choose) and node.checked is not None else []
    labels = [box.words for box in boxes] or [option.label for option in node.options]
    if not (labels and isinstance(step, s.Choose)):
        return [(step.model_copy(update={"value": literal(value)}), node)]
    values = split_spoken(value, labels) if query.target.several else [value]
    places = [at for one in values for at in options_for(labels, one, query.target)]
    if len(places) != len(values) or (len(places) > 1 and not boxes):
        raise Failed(f'"{value}" is not one option of {query.words}.')
    if boxes:
        return [(s.Check(check=step.words), boxes[at]) for at in places]
    return [(s.Choose(choose=step.words, value=literal(labels[places[0]])), node)]


class _Follower(Observer):
    def __init__(self, notebook: Notebook, secrets: Mapping[str, str], hidden: Sequence[str], *, yes: bool):
        self.gate = self._before
        self.ask_secret = lambda name: secrets.get(name, "")
        self.clean = lambda text: redact(text, hidden)
        self.commits = Gate(nobody, self.clean, yes=yes)
        self.fence: Fence | None = None
        self.rehearsed = False
        self._notebook = notebook
        self._page = Snapshot([])
        self._passed: set[int] = set()

    def note(self, step: s.Step | None, node: Node | None = None) -> None:
        self._notebook.note(self._page, step, node, self.clean)

    async def _look(self, upcoming: Upcoming) -> None:
        finder = upcoming.interpreter.finder
        await finder.surface.glance()
        await come_to_rest(finder.surface, CALM_S, finder.timeout_s)
        self._page = await finder.look()
        self.commits.check()

    async def _before(self, upcoming: Upcoming) -> bool:
        step, inputs, program = upcoming.step, upcoming.turn.inputs, upcoming.interpreter.program
        if step is program.steps[0] and id(step) in self._passed:
            raise Failed("The site made the episode begin again.")
        self._passed.add(id(step))
        node = None
        if isinstance(step, s.Go | s.Leave):
            await self._look(upcoming)
            self.note(s.Go(go=literal(inputs.render(step.go))) if isinstance(step, s.Go) else step)
        elif isinstance(step, s.AimedStep):
            value = inputs.value_of(step) if isinstance(step, s.Entering) else ""
            if value is None or inputs.is_blank(step.words):
                return True
            query, _ = upcoming.interpreter.lookups.query(step, inputs)
            node = await self._find(upcoming, query)
            for done, at in _as_done(step, node, query, value):
                self.note(done, at)
            if step.commits and not self.commits.yes:
                self._rehearse(step, upcoming)
        else:
            return True
        self._guard(step, node)
        return True

    def _guard(self, step: s.Step, node: Node | None) -> None:
        """A step that was added by hand may write to the site without a mark."""
        if self.fence:
            cause = cause_of(step, english.sentence(step), node)
            self.fence.step_begins()
            self.commits.step_begins(cause)
            if self.fence.has_socket and cause.says_it_saves and not self.rehearsed:
                self.commits.confirm("its change to the site")
                self.commits.check()

    def _rehearse(self, step: s.Aimed, upcoming: Upcoming) -> None:
        program = upcoming.interpreter.program
        taken = list(steps_taken(program.steps, upcoming.turn.inputs))
        is_last = not taken or taken[-1] is step or not any(one is step for one in taken)
        in_loop = any(
            one is step
            for loop in s.walk(program.steps)
            if isinstance(loop, s.ForEach | s.ForEachOf)
            for one in s.walk(loop.steps)
        )
        if not is_last or in_loop or program.after or s.any_commit(program.before):
            raise Parked("The job goes on after a commit, which was not sent. To allow commits, add --yes.")
        # What the commit leads to is not seen, so the history alone has to tell the planner that it is done.
        self.note(None)
        self.rehearsed = True

    async def _find(self, upcoming: Upcoming, query: Query) -> Node:
        """What the interpreter would open or dismiss in passing is a step for a planner."""
        interpreter, opened = upcoming.interpreter, set[int]()
        finder = interpreter.finder
        await self._look(upcoming)
        for notice in interpreter.program.dismiss:
            if id(notice) not in self._passed and finder.matches(self._page, finder.fixed_query(notice)):
                item = finder.item
                await interpreter.block([notice], upcoming.turn)
                finder.item = item
                await self._look(upcoming)
        patience = finder.patience()
        while True:
            there = finder.surface.use_window(query.target.window)
            self._page = await finder.look()
            if len(found := finder.matches(self._page, query) if there else []) == 1:
                return found[0]
            hidden = [] if found or not query.target.sought else find(self._page, query, hidden=True)[:1]
            ways = (way for one in hidden for way in openers(one, query.target.parts.get("reveal")))
            if opener := next(
                (way.node for way in ways if not way.hover and way.node.id not in opened), None
            ):
                opened.add(opener.id)
                self.note(s.Click(click=literal(opener.words)), opener)
                await finder.click_node(opener)
                await self._look(upcoming)
            elif patience.quiet_for(STILL_S) or not await patience.wait():
                raise Failed(f'The page shows {len(found) or "no"} elements that fit "{query.words}".')


async def follow(
    definition: Definition,
    cells: Mapping[str, str],
    page: "Page",
    notebook: Notebook,
    *,
    secrets: Mapping[str, str],
    hidden: Sequence[str],
    yes: bool,
    timeout_s: float,
) -> None:
    """Raises a `Stop` if the episode fails. The program's own ledger is left alone."""
    follower = _Follower(notebook, secrets, hidden, yes=yes)
    async with AsyncExitStack() as stack:
        if not yes:
            fence = Fence.on(page, within=lambda url: True, permit=follower.commits.permit)
            follower.fence = await stack.enter_async_context(fence)
        result = await run(
            Program(definition, Folder(None)),
            page=page,
            timeout_s=timeout_s,
            values=cells,
            dry_run=not yes,
            observer=follower,
        )
        if result.ok and not follower.rehearsed:
            live = LiveSurface.on(page, timeout_s=timeout_s, frames=True, downloads=Path.cwd())
            surface = await stack.enter_async_context(live)
            await surface.glance()
            await come_to_rest(surface, CALM_S, timeout_s)
            notebook.note(await newest_tab(surface), None, None, follower.clean)
    follower.commits.check()
    if not result.ok:
        raise Failed(result.stopped or " ".join(result.problems))
