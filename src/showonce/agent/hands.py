"""Doing one written step through the interpreter, while the recorder listens as it would to a person."""

from typing import TYPE_CHECKING, cast
from urllib.parse import urljoin

from showonce.agent.aiming import References, aimed, node_for, text_of
from showonce.agent.bounds import Bounds, site_of
from showonce.agent.gate import Gate
from showonce.agent.sending import cause_of
from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import DOWNLOAD, Interpreter
from showonce.engine.journal import Journal
from showonce.engine.outcome import Judge
from showonce.engine.patience import CALM_S, STILL_S, Pace, Patience
from showonce.engine.stops import Failed, Parked, Rejected, Stop, Uncertain
from showonce.engine.surface import BrowserGone, Surface, SurfaceError
from showonce.engine.turn import Turn
from showonce.page.glance import Glance, complaints, new_lines, quoted
from showonce.page.records import read
from showonce.page.request import Request
from showonce.page.snapshot import Node, Snapshot
from showonce.page.states import is_busy
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import FORMAT, Program
from showonce.trace.events import Event, Picking
from showonce.trace.trace import Trace

if TYPE_CHECKING:
    from showonce.browser.fence import Fence
    from showonce.browser.recorder import Recorder

_DEEPEST_TAB = 5
_FEW_LINES = 5
# No step of a model is marked as a commit or repeats, so none has anything to tell a ledger.
_NO_JOURNAL = cast(Journal, None)


class Missed(Stop):
    """The step did not do its work, and another way may be tried."""


async def come_to_rest(surface: Surface, calm_s: float, timeout_s: float) -> None:
    """A page counts as changing until it has been looked at, so a glance beforehand makes this short."""
    patience = Patience(surface, min(timeout_s, 2 * STILL_S))
    while not patience.quiet_for(calm_s):
        await patience.wait()


async def newest_tab(surface: Surface) -> Snapshot:
    next(depth for depth in range(_DEEPEST_TAB, -1, -1) if surface.use_window(depth))
    return await surface.snapshot()


class Hands:
    def __init__(
        self,
        surface: Surface,
        recorder: "Recorder",
        trace: Trace,
        *,
        fence: "Fence",
        gate: Gate,
        bounds: Bounds,
        timeout_s: float,
    ) -> None:
        self.gate = gate
        self.bounds = bounds
        self.picked: dict[str, str] = {}
        self.done = 0
        """How many steps have done their work."""
        self._surface = surface
        self._recorder = recorder
        self._trace = trace
        self._fence = fence
        self._timeout_s = timeout_s
        self._program = Program.model_construct(showonce=FORMAT, steps=[])
        self._interpreter = Interpreter(
            self._program, surface, timeout_s=timeout_s, pace=Pace(), files=bounds.files
        )
        self._calm_s = CALM_S

    async def _snapshot(self) -> Snapshot:
        snapshot = await newest_tab(self._surface)
        if not (self.bounds.within(snapshot.url) or snapshot.url.startswith(("about:", "chrome-error:"))):
            raise Parked(f"The browser has come to {site_of(snapshot.url) or 'a page'}, which was not named.")
        return snapshot

    async def look(self) -> Snapshot:
        """The newest tab, once it has come to rest."""
        await come_to_rest(self._surface, self._calm_s, self._timeout_s)
        patience = Patience(self._surface, self._timeout_s)
        while is_busy(snapshot := await self._snapshot()) and await patience.wait():
            pass
        self.gate.check()
        return self.bounds.visible(snapshot)

    async def aim_of(self, step: s.Step, references: References) -> tuple[Snapshot, s.Step, Node | None]:
        """The page at rest, the step as it would be done, and its element. Raises `Missed`."""
        snapshot = await self.look()
        if not isinstance(step, s.AimedStep):
            return snapshot, step, None
        try:
            step, _, node = aimed(step, snapshot, references, self.bounds, window=self._surface.window)
        except Failed as error:
            raise Missed(str(error)) from error
        return snapshot, step, node

    async def do(self, step: s.Step, references: References) -> str:
        """Say what was done and what came of it. Raises `Missed`, or another `Stop` that ends the episode."""
        first, earlier = len(self._trace.events), list(self.gate.sent)
        try:
            told = await self._do(step, references)
        except BrowserGone:
            raise
        except (Stop, SurfaceError) as error:
            self.gate.check()
            if isinstance(error, Uncertain):
                raise
            self._interpreter.form.held.clear()
            await self._recorder.rest()
            # The program is not to repeat it. After a refused commit, the learner sees that for itself.
            if self.gate.sent == earlier and not isinstance(error, Rejected):
                self._trace.corrections.undone.update(range(first, len(self._trace.events)))
            raise Missed(str(error)) from error
        self.done += 1
        return told

    async def _do(self, step: s.Step, references: References) -> str:
        snapshot, node = await self._snapshot(), None
        self.gate.check()
        if isinstance(step, s.Pick):
            return await self._pick(step, self.bounds.visible(snapshot), references)
        inputs = Inputs()
        if isinstance(step, s.AimedStep):
            step, target, node = aimed(step, snapshot, references, self.bounds, window=self._surface.window)
            key, address = f"step {len(self._program.targets)}", node.document.url
            self._program.targets[key] = target
            step = step.model_copy(update={"target": key})
            if isinstance(step, s.Entering) and isinstance(step.value, str) and step.value:
                self.gate.typed.append(text_of(step.value))
            inputs = Inputs(secret=lambda name: self.bounds.secret(name, address))
        elif isinstance(step, s.Go):
            self._check_address(text_of(step.go))
        sentence = english.sentence(step.model_copy(update={"dialogs": []}) if node else step)
        cause = cause_of(step, sentence, node)
        self._fence.step_begins()
        self.gate.step_begins(cause)
        if self._fence.has_socket and cause.says_it_saves and not self.gate.confirm("its change to the site"):
            self.gate.check()
        # Suggestions come a moment after the typing.
        self._calm_s = 3 * CALM_S if isinstance(step, s.Fill) else CALM_S
        return f"{sentence}.{await self._run(step, inputs)}"

    def _check_address(self, written: str) -> None:
        try:
            url = urljoin(self._surface.url, written)
        except ValueError:
            url = written
        if not self.bounds.within(url):
            raise self._elsewhere(url)

    def _elsewhere(self, url: str) -> Failed:
        site = site_of(url)
        if site is None or url.startswith("file:"):
            return Failed(f'"{url[:80]}" is not an address on the named sites.')
        return Failed(f"It leads to {site}, which the user did not name (--allow {site}).")

    async def _run(self, step: s.Step, inputs: Inputs) -> str:
        surface, form = self._surface, self._interpreter.form
        first, count = len(self._trace.events), len(self.gate.sent)
        # One field may be filled twice, and only its last value is to be read back.
        if isinstance(step, s.Entering):
            form.held = [e for e in form.held if (e.step.words, e.step.section) != (step.words, step.section)]
        before, held, loads = await surface.glance(thorough=True, mark=True), list(form.held), surface.loads
        surface.forget()
        surface.marked = before
        trouble: Exception | None = None
        try:
            await self._interpreter.block([step], Turn(inputs, _NO_JOURNAL, lambda record: None))
        except Stop as stop:
            if isinstance(stop.__cause__, BrowserGone):
                raise stop.__cause__ from None
            trouble = stop
        await self._recorder.rest()
        self.gate.step_ended()
        self.gate.check()
        fetched = await self._keep_download(self._trace.events[first:])
        refused = list(self._fence.refused)
        if refused:
            await self._fence.close_empty_tabs()
        if commits := self.gate.sent[count:]:
            form.held = held
            return await self._outcome(commits, self._trace.events[first:], before)
        if self.gate.repeated:
            raise Failed("The site has had exactly this already, so it was not sent again.")
        if away := next((one for one in refused if one.loads_page), None):
            raise self._elsewhere(away.url)
        if trouble:
            raise trouble
        if surface.loads != loads:
            form.held.clear()
        return " It fetched a file." if fetched else await self._aftermath(step, before, refused)

    async def _keep_download(self, events: list[Event]) -> bool:
        path = await self._surface.download("") if any(one.type == "download" for one in events) else None
        if path:
            self.picked[DOWNLOAD] = "; ".join(filter(None, (self.picked.get(DOWNLOAD), path)))
        return path is not None

    async def _aftermath(self, step: s.Step, before: Glance, refused: list[Request]) -> str:
        await self._snapshot()
        now = await self._surface.glance(thorough=True)
        if now.document != before.document:
            return " Another page shows now."
        clicked = isinstance(step, s.Click | s.Press)
        if refused and clicked and self.gate.cause.says_it_saves:
            raise self._elsewhere(refused[0].url)
        if clicked and (now.refusals or self.gate.cause.says_it_saves) and (said := complaints(before, now)):
            raise Rejected(f"The site says: {said}")
        return self._news(before, now)

    def _news(self, before: Glance, now: Glance) -> str:
        fresh = new_lines(before, now)
        marked = [line for line in fresh if line in {*now.notices, *now.headings}]
        lines = [*self._surface.dialogs, *(marked or fresh)][:_FEW_LINES]
        return f" The page says: {quoted([self.bounds.clean(line) for line in lines])}" if lines else ""

    def replies(self, commits: list[Request], events: list[Event] | None = None) -> list[Request]:
        """The same requests as the recorder heard them, with their replies."""
        sent = {(one.method, one.url) for one in commits}
        heard = (event.request for event in (self._trace.events if events is None else events))
        return [one for one in heard if one and (one.method, one.url) in sent]

    async def _outcome(self, commits: list[Request], events: list[Event], before: Glance) -> str:
        surface, form = self._surface, self._interpreter.form
        replies = self.replies(commits, events)
        surface.requests, surface.marked = replies, before
        try:
            await Judge(surface, STILL_S, signs_in=False).verdict(None, Inputs(), form.state)
        except Uncertain:
            # No sign of success has been taught, so the planner has to read what the page says.
            if not all(one.accepted for one in replies):
                raise
        except Stop as refusal:
            self.gate.refused(commits)
            raise Rejected(str(refusal)) from refusal
        finally:
            form.held = []
        return f" It was sent to the site.{self._news(before, await surface.glance(thorough=True))}"

    async def _pick(self, step: s.Pick, snapshot: Snapshot, references: References) -> str:
        node, name = node_for(step.target or "", "click", snapshot, references), text_of(step.pick)
        if node.secret:
            raise Failed("A password field is not read.")
        self.picked[name] = self.bounds.clean(read(node))
        # The recorder's scripts give the same elements other ids, in the same order.
        heard = await self._recorder.current_snapshot()
        twins = heard.nodes[node.index : node.index + 1] if heard and node.document.frame is None else []
        if twins and (twins[0].tag, twins[0].text) == (node.tag, node.text):
            event = Event("pick", node=twins[0].id, snapshot=heard, picking=Picking(name))
            event.window, event.document = self._surface.window, twins[0].document.id
            self._recorder.add(event)
        return f'Read {name}: "{self.picked[name][:200]}".'

    async def finish(self) -> None:
        """Raise if what was typed last has not stayed, or if a late commit has gone wrong."""
        if self._interpreter.form.held:
            await self._interpreter.form.read_back()
            await self.look()
        await self._recorder.rest()
        self.gate.check()
        for commit in self.gate.sent:
            # A beacon has no reply that could be heard.
            if (replies := self.replies([commit])) and not any(reply.accepted for reply in replies):
                raise Uncertain(f"The site did not say that it took {commit.method} {commit.url}.")
