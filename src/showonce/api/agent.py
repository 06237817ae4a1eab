"""Carrying out an instruction that no program fits, with a language model or as one plain step."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.agent.bounds import Bounds, addresses_in, site_of
from showonce.agent.episode import Episode, Witness
from showonce.agent.gate import Gate
from showonce.agent.hands import Hands
from showonce.agent.minds import thinking
from showonce.agent.models import Model, ModelError, Usage, as_model
from showonce.agent.plain import REFERENCE, is_plain, plain_step
from showonce.api.demonstration import Demonstration
from showonce.api.programs import Program, check_program_path
from showonce.api.teaching import teach, web_address
from showonce.browser.fence import Fence
from showonce.browser.launch import browsers
from showonce.browser.live import LiveSurface
from showonce.browser.logins import login_path, new_page
from showonce.engine.stops import Stop
from showonce.engine.surface import SurfaceError
from showonce.errors import BadInput
from showonce.runner.results import NOTE, STATUS, Result
from showonce.runner.settings import DEFAULT_TIMEOUT_S, Observer

if TYPE_CHECKING:
    from playwright.async_api import Page

__all__ = ["AgentResult", "Model", "improvise"]


@dataclass
class AgentResult(Result):
    steps: list[str] = field(default_factory=list)
    """What was done or tried, in plain English."""
    usage: Usage = field(default_factory=Usage)
    notice: str = ""
    """Where the text of the pages was sent."""
    program: Program | None = None
    """What was learned from a model's successful episode."""


def _check_new(save: str | Path, *, has_model: bool) -> Path:
    if not has_model:
        raise BadInput("-o keeps what a model has done, so it needs --model. Or teach with --instruction.")
    path = check_program_path(save)
    if path.exists():
        raise BadInput(f"{path.name} exists. Name another file for the new program.")
    return path


@asynccontextmanager
async def _recording(
    instruction: str, page: "Page", url: str | None, bounds: Bounds, gate: Gate, timeout_s: float
) -> AsyncIterator[tuple[Demonstration, Hands]]:
    async with AsyncExitStack() as stack:
        fence = await stack.enter_async_context(Fence.on(page, within=bounds.within, permit=gate.permit))
        try:
            demo = await stack.enter_async_context(teach(url, page=page, instruction=instruction))
        except BadInput:
            if not fence.refused:
                raise
            site = site_of(fence.refused[0].url)
            raise BadInput(f"{url} leads to {site}. To let the agent go there, add --allow {site}.") from None
        live = LiveSurface.on(page, timeout_s=timeout_s, frames=True, downloads=Path.cwd() / "downloads")
        surface = await stack.enter_async_context(live)
        # Or the first wait for the page to come to rest would take its full time.
        with suppress(SurfaceError):
            await surface.glance()
        hands = Hands(
            surface, demo.recorder, demo.trace, fence=fence, gate=gate, bounds=bounds, timeout_s=timeout_s
        )
        yield demo, hands


async def _one_step(instruction: str, hands: Hands, tell: Callable[[str], None]) -> str:
    plain = plain_step(await hands.look(), instruction)
    # Whoever says "click Save" has asked for that commit.
    hands.gate.yes |= plain.exact
    tell(hands.bounds.clean(await hands.do(plain.step, {REFERENCE: plain.element.node.id})))
    await hands.finish()
    return ""


async def _learn(demo: Demonstration, result: AgentResult, path: Path | None) -> None:
    try:
        result.program = await demo.finish()
        if path:
            result.program.save(path)
    except BadInput as error:
        if path:
            result.ok = False
            result.stopped = f"The instruction was carried out, but no program was saved. {error}"


async def improvise(
    instruction: str,
    *,
    model: str | Path | Model | None = None,
    url: str | None = None,
    page: "Page | None" = None,
    save: str | Path | None = None,
    yes: bool = False,
    allow: Sequence[str] = (),
    timeout_s: float = DEFAULT_TIMEOUT_S,
    watch: bool = False,
    observer: Observer | None = None,
    witness: Witness | None = None,
) -> AgentResult | None:
    """The part of `do` for an instruction that no program fits. None if nothing can be tried.

    A failure shows in the result. `BadInput` is raised before anything is done. With a `witness`, the
    steps go to that and no program is learned.
    """
    observer = observer or Observer()
    url = url or (next(iter(addresses_in(instruction)), None) if page is None and model is not None else None)
    if model is None and not (is_plain(instruction) and (url or page)):
        return None
    if url is None and page is None:
        raise BadInput("The model needs a site to work on. Give its address with --url.")
    url = url and web_address(url)
    path = _check_new(save, has_model=model is not None) if save else None
    settings = None if model is None else as_model(model)
    start = url or (page.url if page else "")
    sites = [allow] if isinstance(allow, str) else allow
    bounds = Bounds(instruction, start=start, allow=sites, ask_secret=observer.ask_secret)
    gate, result = Gate(observer.ask, bounds.clean, yes=yes), AgentResult(ok=False)

    def tell(line: str) -> None:
        result.steps.append(line)
        observer.told(line)

    async with AsyncExitStack() as stack:
        models = None
        if settings:
            models = await stack.enter_async_context(thinking(settings, instruction, bounds.clean))
            result.usage, result.notice = models.usage, models.notice
            observer.told(models.notice)
        by_hand = page is None and login_path(start).exists()
        if page is None:
            source = await stack.enter_async_context(browsers(headless=not watch))
            page = await new_page(source, login=url)
        demo, hands = await stack.enter_async_context(
            _recording(instruction, page, url, bounds, gate, timeout_s)
        )
        demo.trace.signed_in_by_hand = by_hand
        try:
            if settings and models:
                limit = settings.max_steps
                work = Episode(instruction, models.mind, hands, limit, tell=tell, witness=witness).run()
            else:
                work = _one_step(instruction, hands, tell)
            state, note = "done", bounds.clean(await work)
        except (Stop, ModelError, SurfaceError, BadInput) as error:
            state, note = _ending(error, gate, bounds)
        if gate.withheld:
            places = ", ".join(dict.fromkeys(endpoint for endpoint, _ in gate.withheld))
            tell(bounds.clean(f"What the page tried to send by itself to {places} was held back."))
            note = f"{note} {result.steps[-1]}"
        result.ok, result.counts, result.picked = state == "done", Counter([state]), int(bool(hands.picked))
        result.records = [{**hands.picked, STATUS: state, NOTE: note}]
        result.stopped = "" if result.ok else note
        if result.ok and models and not witness:
            await _learn(demo, result, path)
    return result


def _ending(error: Exception, gate: Gate, bounds: Bounds) -> tuple[str, str]:
    """Once something has been sent, simply trying again could send it twice."""
    if not gate.sent:
        return error.state if isinstance(error, Stop) else "failed", bounds.clean(str(error))
    sent = ", ".join(dict.fromkeys(f"{request.method} {request.endpoint}" for request in gate.sent))
    return "uncertain", bounds.clean(f"{error} Sent so far: {sent}. Look at the site before you try again.")
