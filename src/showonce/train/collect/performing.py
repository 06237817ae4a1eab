"""One episode of a collection, by the program that fits its instruction or else by the agent."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from showonce.agent.bounds import secrets_in_environment
from showonce.agent.examples import Example
from showonce.agent.habits import holds
from showonce.agent.models import Model
from showonce.api.agent import improvise
from showonce.api.choosing import Unclear, choose
from showonce.api.programs import Program
from showonce.browser.logins import new_page
from showonce.engine.stops import Failed
from showonce.errors import BadInput
from showonce.program.model import Program as Definition
from showonce.runner import secrets
from showonce.runner.settings import Observer
from showonce.trace.secrecy import redact
from showonce.train.collect.following import check_followable, follow
from showonce.train.collect.notebook import Notebook
from showonce.train.collect.templates import Drawn

if TYPE_CHECKING:
    from playwright.async_api import Page

    from showonce.browser.launch import Browsers

Script = tuple[Definition, dict[str, str]]
"""A program, and its cells for one instruction."""


async def _no_page() -> None:
    return None


@dataclass
class Performer:
    programs: Sequence[Program]
    model: Model | None
    url: str | None
    allow: Sequence[str]
    yes: bool
    page_tokens: int
    timeout_s: float
    ask_secret: secrets.AskSecret | None
    _secrets: dict[tuple[str, str], str] = field(default_factory=dict)
    """By site and name, so that each is asked for once."""

    def clean(self, text: str) -> str:
        return redact(text, self._hidden())

    def _hidden(self) -> list[str]:
        return [*self._secrets.values(), *secrets_in_environment()]

    async def script_for(self, drawn: Drawn) -> Script | None:
        """None leaves it to the agent. Raises `BadInput` if nothing can carry it out."""
        # Names that are a program's own columns say more than a wording does, and allow any wording.
        named = [
            program
            for program in self.programs
            if drawn.cells
            and set(drawn.cells) <= set(program.definition.needed_columns())
            and not any(wording.sets for wording in program.definition.instructions)
        ]
        if len(named) == 1:
            program = named[0]
            cells = dict.fromkeys(program.definition.needed_columns(), "") | drawn.cells
        else:
            try:
                choice = await choose(self.programs, drawn.instruction, _no_page)
            except Unclear as unclear:
                raise BadInput(self.clean(f'"{drawn.instruction}": {unclear}')) from None
            if choice is None:
                if self.model and self.url:
                    return None
                raise BadInput(
                    f'No program fits "{self.clean(drawn.instruction)}". Use a taught wording, name the '
                    "values like the columns of one program, or add --model and --url."
                )
            program, cells = choice.program, choice.cells
        check_followable(program)
        if not (start := self.url or program.definition.start):
            raise BadInput("The program was taught on a given page. Say where to begin, with --url.")
        definition = program.definition.model_copy(update={"start": start})
        self._secrets_of(definition)
        return definition, cells

    def _secrets_of(self, definition: Definition) -> dict[str, str]:
        site = urlsplit(definition.start or "").netloc
        if any((site, name) not in self._secrets for name in definition.secrets()):
            signed_in = definition.login is not None
            found = secrets.resolve(definition, site=site, prompt=self.ask_secret, signed_in=signed_in)
            self._secrets |= {(site, name): found.get(name, "") for name in definition.secrets()}
        return {name: self._secrets[site, name] for name in definition.secrets()}

    async def perform(self, drawn: Drawn, script: Script | None, source: "Browsers") -> list[Example]:
        """Raises a `Stop` if the episode is of no use. Each begins in a new session, as `do` does."""
        notebook = Notebook(drawn.instruction, page_tokens=self.page_tokens)
        page = await new_page(source, login=(script[0].login or script[0].start) if script else self.url)
        try:
            if script:
                await follow(
                    *script,
                    page,
                    notebook,
                    secrets=self._secrets_of(script[0]),
                    hidden=self._hidden(),
                    yes=self.yes,
                    timeout_s=self.timeout_s,
                )
            else:
                await self._improvise(drawn, page, notebook)
        finally:
            await page.context.close()
        if len(notebook.examples) < 2:
            raise Failed("No step was done.")
        return notebook.examples

    def _ask_once(self, name: str) -> str:
        assert self.ask_secret is not None
        if ("", name) not in self._secrets:
            self._secrets["", name] = self.ask_secret(name)
        return self._secrets["", name]

    async def _improvise(self, drawn: Drawn, page: "Page", notebook: Notebook) -> None:
        observer = Observer()
        observer.ask_secret = self.ask_secret and self._ask_once
        result = await improvise(
            drawn.instruction,
            model=self.model,
            url=self.url,
            page=page,
            yes=self.yes,
            allow=self.allow,
            timeout_s=self.timeout_s,
            observer=observer,
            witness=notebook.note,
        )
        if not (result and result.ok):
            raise Failed(result.stopped if result else "")
        # "Done" is only the model's word.
        for value in drawn.stated:
            if not any(holds(sentence, value, exactly=False) for sentence in notebook.history):
                raise Failed(f'The model said that it was done, but no step used "{value}".')
