"""Staying on a form that has emptied itself, as a person would, instead of loading it again."""

from collections.abc import Sequence

from showonce.engine.inputs import Inputs
from showonce.engine.messages import Message
from showonce.engine.surface import Contents, Surface
from showonce.page import wording
from showonce.program import steps as s
from showonce.program.model import Program

# Each look costs an exchange, so a form that is never as it was is soon no longer looked at.
_MOST_MISSES = 3


def _one_form(program: Program) -> tuple[Sequence[s.Entering], str] | None:
    """The fields and the message of success, if the row is no more than these and the commit between them."""
    match program.steps:
        case [*fields, s.Click(commits=True) | s.Press(commits=True), s.Expect(expect=str(message))]:
            plain = [step for step in fields if isinstance(step, s.Entering) and not step.commits]
            # Only the top document of the first tab is compared.
            elsewhere = any(target.framed or target.window for target in program.targets.values())
            fits = plain and len(plain) == len(fields) and not (program.before or elsewhere)
            return (plain, message) if fits else None
    return None


class EmptiedForm:
    """Says whether the page that a row has left is as good as a new one.

    It is if the job is one form, and:

    1. A load after a saved row has given the same form as before, with no next number or the like in it.
    2. Each field and each line of text is as after that load, apart from the message of success.
    3. The row fills every field that the last one did, as a page may remember what it does not show.
    """

    def __init__(self, program: Program, surface: Surface) -> None:
        self._surface = surface
        self._fields, self._message = _one_form(program) or ([], "")
        self._misses = 0 if self._fields else _MOST_MISSES
        self._when_new: Contents | None = None
        self._is_steady = False
        self._loads = 0
        self._saved: Inputs | None = None
        """The last row, if it was kept."""
        self._has_worked = False
        self.in_use = False
        """The row at hand is on the page that the last one left."""

    @property
    def _is_hopeless(self) -> bool:
        return self._misses >= _MOST_MISSES

    async def loaded(self) -> None:
        """The page is new."""
        if not self._is_hopeless and (self._misses or not self._is_steady):
            earlier, self._when_new = self._when_new, await self._surface.contents()
            if earlier and self._saved:
                self._is_steady = self._is_same(self._when_new, earlier)
                self._misses += not self._is_steady
        self._saved, self._loads = None, self._surface.loads

    def saved(self, inputs: Inputs) -> None:
        self._saved = inputs
        self._has_worked |= self.in_use

    def stopped(self) -> None:
        """The row was not kept, and staying may be why."""
        if self.in_use and not self._has_worked:
            self._misses = _MOST_MISSES
        self._saved, self.in_use = None, False

    async def serves(self, inputs: Inputs, home: str) -> bool:
        self.in_use = await self._serves(inputs, home)
        return self.in_use

    async def _serves(self, inputs: Inputs, home: str) -> bool:
        saved = self._saved
        if saved is None or self._when_new is None or self._is_hopeless:
            return False
        if self._surface.url != home:
            self._misses = _MOST_MISSES
            return False
        left_over = (
            inputs.value_of(step) is None and saved.value_of(step) is not None for step in self._fields
        )
        if not self._is_steady or any(left_over):
            return False
        now = await self._surface.contents()
        said = Message(self._message, saved).among(now.lines)
        # The judge could not tell this row's message from the one that is still up.
        if Message(self._message, inputs).among(now.lines) is not None:
            self._misses += 1
            return False
        now.lines = [line for line in now.lines if line != said]
        is_as_new = self._is_same(now, self._when_new)
        self._loads = self._surface.loads
        self._misses = 0 if is_as_new else self._misses + 1
        return is_as_new

    def _is_same(self, now: Contents, when_new: Contents) -> bool:
        """A token against forgery may be good for one row only. A form that was sent again has a new one."""
        if now.lines != when_new.lines or len(now.fields) != len(when_new.fields):
            return False
        is_sent_again = self._surface.loads != self._loads
        return all(
            is_sent_again if hidden and wording.FORGERY_TOKEN.search(name) else [name, state] == [*new[1:]]
            for (hidden, name, state), new in zip(now.fields, when_new.fields, strict=True)
        )
