"""Which models an episode thinks with: those on a server, or a trained folder."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

from showonce.agent import trained
from showonce.agent.episode import Mind
from showonce.agent.habits import load_habits
from showonce.agent.hosted import Hosted
from showonce.agent.models import Model, Models, Usage
from showonce.agent.private import Private
from showonce.agent.summary import Clean


@dataclass
class Thinking:
    mind: Mind
    usage: Usage
    notice: str
    """Where the text of the pages goes."""


@asynccontextmanager
async def thinking(model: Model, instruction: str, clean: Clean) -> AsyncIterator[Thinking]:
    """Raises `BadInput` if the models cannot be used."""
    folder = model.folder
    habits = folder and load_habits(folder)
    async with aclosing(Models(model)) as models:
        hosted = Hosted(instruction, models, clean)
        if not (folder and habits):
            yield Thinking(hosted, models.usage, models.notice)
            return
        planner = await asyncio.to_thread(trained.load, folder)
        writer = hosted if model.writer else None
        mind = Private(instruction, planner, habits, clean=clean, usage=models.usage, writer=writer)
        rest = f"For a step that is not plain: {models.notice}" if writer else "No model server is called."
        yield Thinking(mind, models.usage, f"The planner in {folder} runs on this machine. {rest}")
