"""A row's values, and what a step makes of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from showonce.engine.filters import filtered
from showonce.engine.stops import Failed, Parked, Undecided
from showonce.program import english
from showonce.program.filters import ARGUMENTS
from showonce.program.steps import Check, Condition, Entering, Secret
from showonce.program.template import TODAY, WORD_RANGE, Filter, Slot, parse, slots
from showonce.values.conventions import DateOrder, DecimalMark
from showonce.values.dates import format_date, parse_date, parse_time
from showonce.values.numbers import format_number, parse_number
from showonce.values.text import fold, without_punctuation
from showonce.values.truth import as_yes_no


def _no_secret(name: str) -> str:
    raise Failed(f'The secret "{name}" is not set.')


def _some_words(text: str, span: str) -> str:
    bounds = WORD_RANGE.fullmatch(span)
    assert bounds is not None
    first, last = int(bounds[1]), int(bounds[2] or bounds[1])
    words = text.split()[first - 1 if first > 0 else first : last if last > 0 else (last + 1 or None)]
    return " ".join(words).rstrip(",;")


def _is_joint(parts: Sequence[str | Slot], at: int) -> bool:
    """Whether this part is punctuation between two cells."""
    joint = parts[at] if 0 < at < len(parts) - 1 else None
    return isinstance(joint, str) and not any(map(str.isalnum, joint))


@dataclass
class Inputs:
    values: dict[str, str] = field(default_factory=dict)
    """The row's cells under the program's names for them, and what has been picked so far."""
    dates: Mapping[str, DateOrder] = field(default_factory=dict)
    decimals: Mapping[str, DecimalMark] = field(default_factory=dict)
    today: datetime = field(default_factory=datetime.now)
    secret: Callable[[str], str] = _no_secret
    element: int = 0
    """In a loop over an array, how many elements came before this one."""

    def plus(self, more: Mapping[str, str]) -> "Inputs":
        return replace(self, values={**self.values, **more})

    def cell(self, name: str) -> str:
        if name == TODAY and name not in self.values:
            return self.today.date().isoformat()
        return self.values.get(name, "")

    def _filtered(self, name: str, text: str, how: Filter) -> str:
        match how.kind:
            case "words":
                return _some_words(text, how.argument)
            case "date":
                moment = parse_date(text, self.dates.get(name))
                has_day = re.search(r"[yMdE]", re.sub(r"'[^']*'", "", how.argument))
                when = moment or (None if has_day else parse_time(text))
                if when is None:
                    raise Failed(f'{name} is "{text}", which is not a valid date. Correct the cell.')
                return format_date(when, how.argument)
            case "number":
                number = parse_number(text, self.decimals.get(name))
                if number is None:
                    raise Failed(f'{name} is "{text}", which is not a valid number. Correct the cell.')
                return format_number(number, how.argument)
            case kind if kind in ARGUMENTS:
                return filtered(name, text, how, self)
            case "plain":
                return without_punctuation(text)
            case "title":
                return re.sub(r"[^\W\d_]+(?:['’][^\W\d_](?!\w))?", lambda word: word[0].capitalize(), text)
        return text.upper() if how.kind == "upper" else text.lower()

    def fill(self, slot: Slot) -> str:
        text = self.cell(slot.name)
        for how in slot.filters:
            try:
                text = text and self._filtered(slot.name, text, how)
            except (ValueError, KeyError):
                raise Failed(f"{slot} has a pattern that cannot be used. Correct the program.") from None
        return text

    def present(self, template: str) -> list[str | Slot]:
        """The template's parts, without empty cells and the punctuation that joins them to a neighbour."""
        parts = parse(template)
        dropped = {at for at, part in enumerate(parts) if isinstance(part, Slot) and not self.cell(part.name)}
        for at in sorted(dropped):
            joints = (near for near in (at + 1, at - 1) if near not in dropped and _is_joint(parts, near))
            dropped.add(next(joints, at))
        return [part for at, part in enumerate(parts) if at not in dropped]

    def render(self, template: str, *, escape: Callable[[str], str] | None = None) -> str:
        """With `escape`, the template is an address, whose every fixed character stays."""
        parts = parse(template)
        if len(parts) == 1:
            return parts[0] if isinstance(parts[0], str) else self.fill(parts[0])
        if escape:
            return "".join(part if isinstance(part, str) else escape(self.fill(part)) for part in parts)
        return "".join(
            part if isinstance(part, str) else self.fill(part) for part in self.present(template)
        ).strip()

    def is_blank(self, template: str) -> bool:
        """Whether the template is made from cells, and all of them are empty."""
        used = slots(template)
        return bool(used) and not any(self.cell(slot.name) for slot in used)

    def meets(self, test: Condition) -> bool:
        value = fold(self.render(test.value or ""))
        return value == fold(test.equals) if test.equals is not None else value != fold(test.differs or "")

    def _meaning(self, step: Entering, template: str) -> str | None:
        if self.is_blank(template):
            return None
        text = self.render(template)
        if step.codes is not None and slots(template):
            known = {fold(code): meant for code, meant in step.codes.items()}
            if fold(text) in known:
                text = known[fold(text)]
            elif fold(text) not in map(fold, known.values()):
                raise Undecided(
                    f'{english.value(template)} is "{text}", '
                    f"and no shown row says what that means for {step.words}.",
                    step=step,
                    options={},
                    code=text,
                )
        if isinstance(step, Check):
            if (yes := as_yes_no(text)) is None:
                raise Parked(
                    f'{english.value(template)} is "{text}", but the box {step.words} needs yes or no.'
                )
            return "yes" if yes else "no"
        return text

    def value_of(self, step: Entering) -> str | None:
        """What to enter, or None to leave the field alone."""
        if isinstance(step.value, Secret):
            return self.secret(step.value.secret)
        if not step.rivals:
            return self._meaning(step, step.value)
        options = {template: self._meaning(step, template) for template in (step.value, *step.rivals)}
        if len(set(options.values())) > 1:
            ways = " or ".join(
                f'{english.value(template)} ("{text or ""}")' for template, text in options.items()
            )
            raise Undecided(
                f"{step.words} could be {ways}. The shown rows fit each of these.",
                step=step,
                options={template: text or "" for template, text in options.items()},
            )
        return options[step.value]
