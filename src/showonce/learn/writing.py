"""Writing the moves of one pass as steps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any
from urllib.parse import unquote

from showonce.learn import explanations as ex
from showonce.learn.aiming import Aimer
from showonce.learn.arrays import Repeat
from showonce.learn.behaviours import behaviour
from showonce.learn.book import Book
from showonce.learn.commits import sign_of_success, with_wildcards
from showonce.learn.explanations import Explanation, Row
from showonce.learn.listings import line_place, write_loop, write_pick, write_repeat
from showonce.learn.loops import Loop, Part
from showonce.learn.moves import ENTERING, Move
from showonce.page.describing import describe
from showonce.page.sections import takes_text
from showonce.program import steps as s
from showonce.program.template import CHOICE, Slot, literal, slots
from showonce.trace.trace import redact
from showonce.values.sameness import same_value
from showonce.values.text import fold

_ENTERING: dict[str, type[s.EnteringStep]] = {
    "fill": s.Fill,
    "choose": s.Choose,
    "check": s.Check,
    "upload": s.Upload,
}


@dataclass
class Writer:
    book: Book
    aimer: Aimer
    believed: dict[Move, list[Explanation]]
    repeats: Sequence[Repeat] = ()
    filled: list[Move] = field(default_factory=list)
    searched: dict[str, str] = field(default_factory=dict)
    """The cells that were used to look a record up, until the page that opens has been checked for one."""
    in_loop: bool = False
    _asked: set[object] = field(default_factory=set)
    """The ids and names of the fields into which keys were typed."""

    def text(self, text: str) -> str:
        return ex.template_of(redact(text, self.aimer.secrets).replace("•••", "*"), self.aimer.row)

    def write(self, parts: Sequence[Part]) -> list[s.Step]:
        steps: list[s.Step] = []
        for part in parts:
            repeat = next((one for one in self.repeats if part in one.covers), None)
            if isinstance(part, Loop):
                steps.append(self.book.note(write_loop(self, part), part.first))
            elif repeat is None:
                steps += self._verify(part)
                steps += [self.book.note(step, part) for step in self.steps_of(part)]
            elif part is repeat.covers[0]:
                steps.append(self.book.note(write_repeat(self, repeat), part))
        return steps

    def _verify(self, move: Move) -> list[s.Step]:
        """Before the first change to a record that was looked up, check that it is the row's."""
        if not self.searched or self.filled or not (move.verb in ENTERING or move.commits):
            return []
        searched, self.searched = self.searched, {}
        nodes = [node for node in move.snapshot.nodes if node.visible]
        for template, cell in searched.items():
            holders = [
                n
                for n in nodes
                if takes_text(n)
                and fold(n.value or "") == fold(cell)
                and n.id not in self._asked
                and n.role != "searchbox"
                and n.attrs.get("name") not in self._asked
            ]
            if holders and holders[0].id != move.element.id:
                words, _, target = describe(holders[0], move.snapshot, private=self.aimer.private)
                key = self.book.enter(literal(words), target.model_copy(update={"window": move.window}))
                if key == literal(words):
                    return [self.book.note(s.Verify(verify=template, field=key), move)]
            lines = [
                line
                for line in move.before.lines
                if template in self.text(line) and not re.search(r"search|result|found", line, re.I)
            ]
            headings = [
                line
                for line in lines
                if any(n.tag in ("h1", "h2", "h3") and fold(n.text) == fold(line) for n in nodes)
            ]
            if lines:
                only_key = Row({slots(template)[0].name: cell})
                line = min(headings or lines, key=len)
                pattern = with_wildcards(line, lambda text: ex.template_of(text, only_key))  # noqa: B023
                # What stands beside the key, such as a customer's name, is another record's own.
                pattern = re.sub(r"(\}\s*(?:\s[-–—]|[:(,|·])\s*).+", r"\1*", pattern)
                return [self.book.note(s.Verify(verify=pattern), move)]
        return []

    def _note_lookup(self, templates: Sequence[str]) -> None:
        for slot in (slot for template in templates for slot in slots(template)):
            if cell := self.aimer.row.cells.get(slot.name):
                self.searched[str(Slot(slot.name))] = cell

    def steps_of(self, move: Move, repeat: Repeat | None = None) -> list[s.Step]:
        match move.verb:
            case "go":
                pieces = re.split(r"([/?&=#])", redact(move.value, self.aimer.secrets))
                whole = ex.template_of(move.value, self.aimer.row)
                filled = [
                    self.text(unquote(p.replace("+", " "))) if at > 4 else "" for at, p in enumerate(pieces)
                ]
                url = "".join(
                    new if slots(new) else literal(old) for old, new in zip(pieces, filled, strict=True)
                )
                url = whole if re.fullmatch(r"\{[^{}]+\}", whole) else url
                self.filled = []
                self._note_lookup([url])
                return [s.Go(go=url)]
            case "back" | "close":
                self.filled = []
                return [s.Leave(leave="page" if move.verb == "back" else "tab")]
            case "pick":
                return [write_pick(self, move)]
            case "all_pages":
                return []
        step = self._aimed(move, repeat)
        steps: list[s.Step] = [step]
        if move.commits:
            if (sign := sign_of_success(move, self.filled, self.text)) is not None:
                steps.append(s.Expect(expect=sign))
            self.searched = {}
        if (
            move.commits
            or self.book.targets[step.key].ends_form
            or (
                move.verb in ("click", "press")
                and move.requests
                and len(self.filled) <= 2
                and not self._still_held(move)
            )
        ):
            if not move.commits and len(self.filled) <= 2:
                self._note_lookup(
                    [
                        self.believed[one][0].template
                        for one in self.filled
                        if one.verb == "fill" and one in self.believed
                    ]
                )
                self._asked |= {
                    key
                    for one in self.filled
                    for key in (one.element.id, one.element.attrs.get("name"))
                    if key
                }
            self.filled = [one for one in self.filled if one.window < move.window]
        if move.verb in ENTERING and not move.commits:
            self.filled.append(move)
        elif move.verb == "click" and not move.commits and not self.filled:
            self._note_lookup([step.words, step.section or ""] if move.requests or step.section else [])
        return steps

    def _still_held(self, move: Move) -> bool:
        """Whether the fields filled so far are still there, unchanged, after the move."""
        after = move.last.after
        if after is None or move.last.opened_window:
            return move.last.opened_window
        for one in self.filled:
            was = move.snapshot.get(one.element.id)
            if was is None or one.window != move.window:
                continue
            alike = (
                n
                for n in after.nodes
                if (n.role, n.name, n.attrs.get("name")) == (was.role, was.name, was.attrs.get("name"))
            )
            now = after.get(was.id) or next(alike, None)
            if (
                now is None
                or not now.visible
                or not same_value(was.value or "", now.value or "", reformats=True)
                or now.checked != was.checked
            ):
                return False
        return True

    def _aimed(self, move: Move, repeat: Repeat | None) -> s.AimedStep:
        words, section, target = self.aimer.aim(move, by_record=repeat is None)
        changes = behaviour(move, self.aimer)
        fields: dict[str, Any] = {"commits": move.commits}
        if repeat and move.verb in ENTERING:
            section, changes = None, changes | line_place(move, repeat, words, target)
        if move.verb in ENTERING:
            fields |= self._value(move, changes)
        elif self.filled and not move.commits:
            searches = (
                len(self.filled) <= 2
                and all(takes_text(one.element) for one in self.filled)
                and move.loads_page
            )
            changes["ends_form"] = not self._still_held(move) or (
                searches and not any(r.writes for r in move.requests)
            )
        if move.widget == "chooser":
            row = Row({CHOICE: move.value})
            inner = Writer(
                self.book,
                replace(self.aimer, row=row, entered=set()),
                {m: [_of_choice(m, move)] for m in move.inner},
            )
            changes["steps"] = [step for step in inner.write(move.inner) if not isinstance(step, s.Verify)]
        if (dialog := move.last.dialog) and dialog.checked is not None:
            says = with_wildcards(" ".join(dialog.value.split()), self.text)
            reply = self.text(dialog.reply) if dialog.reply else None
            fields["dialog"] = s.Dialog(says=says, answer="ok" if dialog.checked else "cancel", text=reply)
        key = f"{words} in {section}" if section else words
        entered = self.book.enter(key, target.model_copy(update=changes))
        fields |= {"in": section, "target": None if entered == key else entered}
        if move.verb == "press":
            return s.Press(press="Enter", at=words, **fields)
        if move.verb == "drag":
            return s.Drag(drag=words, to=self.aimer.place(*move.parts["to"]).words, **fields)
        if move.verb == "click":
            return s.Click(click=words, download=self._download(move), **fields)
        return _ENTERING[move.verb].model_validate({move.verb: words, **fields})

    def _download(self, move: Move) -> str | None:
        after = move.last.after
        inline = any(request.is_file for request in move.requests) or (
            after is not None and after.url.startswith("blob:")
        )
        if move.last.download is None and not inline:
            return None
        named = self.text(PurePath(move.last.download or "").stem)
        if slots(named):
            return named
        cells = self.aimer.row.cells
        return next(iter(self.searched), None) or next(
            (str(Slot(n)) for n in sorted(cells, key=lambda n: -self.aimer.table.variety(n)) if cells[n]), ""
        )

    def _value(self, move: Move, changes: dict[str, object]) -> dict[str, Any]:
        best, *rivals = self.believed[move]
        if move.element.secret and not (best.columns and best.cost == ex.WHOLE):
            return {"with": s.Secret(secret=self.book.secret_name(move.value))}
        if (
            move.value in self.book.secrets
            and best.cost == ex.CONSTANT
            and move.verb == "fill"
            and "pass" in move.element.words.lower()
        ):
            return {"with": s.Secret(secret=self.book.secrets[move.value])}
        changes |= {"by": "value" if best.by_value else "label", "label": best.label}
        changes["reformats"] = bool(changes["reformats"]) or best.reformats
        return {
            "with": best.template,
            "or": [way.template for way in rivals if way.codes == best.codes],
            "codes": best.codes,
        }


def _of_choice(inner: Move, chooser: Move) -> Explanation:
    """Inside a chooser, typing a part of the choice stands for typing all of it."""
    if inner.value and fold(inner.value) in fold(chooser.value) and inner.verb != "check":
        return Explanation(str(Slot(CHOICE)), ex.WHOLE, (CHOICE,))
    return Explanation(literal(inner.value), ex.CONSTANT)
