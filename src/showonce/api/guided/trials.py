"""Trying a question's program in the teacher's own page."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from showonce.api.demonstration import Demonstration
from showonce.api.macros import Macro, Reply
from showonce.api.programs import Program
from showonce.api.teaching import teach
from showonce.browser.launch import open_address
from showonce.browser.live import LiveSurface
from showonce.engine.surface import SurfaceError
from showonce.errors import BadInput
from showonce.page.snapshot import Node
from showonce.runner.settings import DEFAULT_TIMEOUT_S, Observer

if TYPE_CHECKING:
    from playwright.async_api import Page


async def highlight(page: "Page", program: Program, nodes: Sequence[Node]) -> None:
    """Mark these nodes of the run's last snapshot, and nothing else."""
    with suppress(SurfaceError):
        surface = LiveSurface.on(
            page, timeout_s=DEFAULT_TIMEOUT_S, frames=True, downloads=program.folder.downloads
        )
        async with surface as live:
            await live.snapshot()
            await live.highlight([node.id for node in nodes])


async def try_out(
    page: "Page", program: Program, values: Mapping[str, str], secrets: Mapping[str, str]
) -> Reply:
    """The answer, which is left highlighted in the page. `secrets` are those that were typed, by name."""
    observer = Observer()
    observer.ask_secret = lambda name: secrets.get(name, "")
    await highlight(page, program, [])
    async with Macro.open(program, page, stay=True, observer=observer) as macro:
        reply = await macro.answer(values)
    await highlight(page, program, [node for source in reply.sources for node in source.nodes])
    return reply


def with_other_rules(demo: Demonstration, program: Program) -> Program:
    """The program that `demo` finished with, learned again now that other rules have been chosen."""
    learned = demo.learned()
    if learned.program is None:
        raise BadInput("No program follows from that rule. Choose another.")
    program.folder.set_traces([*program.folder.traces()[:-1], demo.trace_to_keep(learned)])
    return Program(learned.program, program.folder)


@asynccontextmanager
async def refinement(
    page: "Page", program: Program, values: Mapping[str, str], name: str
) -> AsyncIterator[Demonstration]:
    """A demonstration of what to do when the parameter `name` has its value in `values`."""
    await open_address(page, program.definition.start or page.url)
    async with teach(page=page, extend=program, example=values, when=name, person=True) as demo:
        yield demo
