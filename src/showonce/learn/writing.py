"""Writing the moves of one pass as steps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any
from urllib.parse import unquote_plus, urlsplit

from showonce.learn import explanations as ex
from showonce.learn.aiming import Aimer
from showonce.learn.arrays import Repeat
from showonce.learn.behaviours import behaviour
from showonce.learn.book import Book
from showonce.learn.explanations import Explanation, Row
from showonce.learn.keys import Keys
from showonce.learn.listings import line_place, write_loop, write_pick, write_repeat
from showonce.learn.loops import Loop, Part
from showonce.learn.moves import ENTERING, Move
from showonce.learn.signs import sign_of_success, with_wildcards, without_traces_of
from showonce.page.sections import takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.program import steps as s
from showonce.program.targets import Target
from showonce.program.template import CHOICE, Slot, literal, slots
from showonce.trace.secrecy import HIDDEN, redact
from showonce.values.sameness import same_value
from showonce.values.text import fold, squash

_ENTERING: dict[str, type[s.EnteringStep]] = {
    "fill": s.Fill,
    "choose": s.Choose,
    "check": s.Check,
    "upload": s.Upload,
}
# A form with more fields than this enters something; it does not look something up.
_LARGEST_SEARCH = 2


def _holds_the_same(was: Node, after: Snapshot) -> bool:
    """Also if the page has been drawn again."""
    alike = (
        n
        for n in after.nodes
        if (n.role, n.name, n.attrs.get("name")) == (was.role, was.name, was.attrs.get("name"))
    )
    now = after.get(was.id) or next(alike, None)
    if now is None or not now.visible or now.checked != was.checked:
        return False
    return same_value(was.value or "", now.value or "", reformats=True)


def _is_answered_in_a_frame(move: Move) -> bool:
    """A form can post into a frame, which a run must then watch too."""
    posted = move.commits and any(request.writes and request.loads_page for request in move.requests)
    stayed = any(glance.document == move.before.document for glance in move.last.glances[-2:])
    return posted and stayed and not move.last.opened_window


def _of_choice(inner: Move, chooser: Move) -> Explanation:
    """Inside a chooser, typing a part of the choice stands for typing all of it."""
    if inner.value and fold(inner.value) in fold(chooser.value) and inner.verb != "check":
        return Explanation(str(Slot(CHOICE)), ex.WHOLE, (CHOICE,))
    return Explanation(literal(inner.value), ex.CONSTANT)


@dataclass
class Writer:
    book: Book
    aimer: Aimer
    believed: dict[Move, list[Explanation]]
    repeats: Sequence[Repeat] = ()
    filled: list[Move] = field(default_factory=list)
    """What has been entered in the form that is open."""
    searched: Keys = field(default_factory=Keys)
    in_loop: bool = False

    def text(self, text: str) -> str:
        """Something that the page said, as a template."""
        return ex.template_of(redact(text, self.aimer.secrets).replace(HIDDEN, "*"), self.aimer.row)

    def message(self, text: str) -> str:
        """The same, for a text that the next row's page is to match."""
        entered = (move.value for move, ways in self.believed.items() if ways[0].columns)
        return without_traces_of([*self.aimer.row.cells.values(), *entered], self.text(text))

    def write(self, parts: Sequence[Part]) -> list[s.Step]:
        steps: list[s.Step] = []
        for part in parts:
            repeat = next((one for one in self.repeats if part in one.covers), None)
            if isinstance(part, Loop):
                steps.append(self.book.note(write_loop(self, part), part.first))
            elif repeat is None:
                steps += [
                    self.book.note(step, part) for step in (*self._check_of_key(part), *self.steps_of(part))
                ]
            elif part is repeat.covers[0]:
                steps.append(self.book.note(write_repeat(self, repeat), part))
        return steps

    def _check_of_key(self, move: Move) -> list[s.Step]:
        first_change = not self.filled and (move.verb in ENTERING or move.commits)
        check = self.searched.check(move, self.aimer, self.book) if self.searched and first_change else None
        return [check] if check else []

    def steps_of(self, move: Move, repeat: Repeat | None = None) -> list[s.Step]:
        match move.verb:
            case "go":
                self.filled = []
                address = self._address(move.value)
                self.searched.note([address])
                return [s.Go(go=address)]
            case "back" | "close":
                self.filled = []
                return [s.Leave(leave="page" if move.verb == "back" else "tab")]
            case "pick":
                return [write_pick(self, move)]
            case "all_pages":
                return []
        ends_form = (
            bool(self.filled) and move.verb not in ENTERING and not move.commits and self._ends_form(move)
        )
        step = self._aimed(move, repeat, ends_form=ends_form)
        sign = sign_of_success(move, self.filled, self.message) if move.commits else None
        if move.commits:
            self.searched = Keys()
        elif ends_form and len(self.filled) <= _LARGEST_SEARCH:
            typed = [one for one in self.filled if one.verb == "fill" and one in self.believed]
            self.searched.note((self.believed[one][0].template for one in typed), typed)
        if move.commits or ends_form:
            self.filled = [one for one in self.filled if one.window < move.window]
        if move.verb in ENTERING and not move.commits:
            self.filled.append(move)
        elif move.verb == "click" and not move.commits and not self.filled:
            self.searched.note([step.words, step.section or ""])
        return [step] if sign is None else [step, s.Expect(expect=sign)]

    def _address(self, url: str) -> str:
        whole = ex.template_of(url, self.aimer.row)
        if re.fullmatch(r"\{[^{}]+\}", whole):
            return whole
        parts = urlsplit(url)
        rest = url.partition(parts.netloc)[2].removeprefix(parts.path) if parts.netloc else ""

        def piece(written: str) -> str:
            template = ex.template_of(unquote_plus(written), self.aimer.row)
            return template if slots(template) else literal(written)

        pieces = re.split(r"([/?&=#])", parts.path + redact(rest, self.aimer.secrets))
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" + "".join(map(piece, pieces))

    def _ends_form(self, move: Move) -> bool:
        """Whether the move sends the fields filled so far, or leaves them behind."""
        after = move.last.after
        if after is None or move.last.opened_window:
            return not move.last.opened_window
        here = [one for one in self.filled if one.window == move.window]
        fields = filter(None, (move.snapshot.get(one.element.id) for one in here))
        if not all(_holds_the_same(node, after) for node in fields):
            return True
        # A search keeps its words in the box.
        only_text = len(here) <= _LARGEST_SEARCH and all(takes_text(one.element) for one in here)
        return only_text and move.loads_page and not any(request.writes for request in move.requests)

    def _aimed(self, move: Move, repeat: Repeat | None, *, ends_form: bool) -> s.AimedStep:
        words, section, target = self.aimer.aim(move, by_record=repeat is None)
        changes = behaviour(move, self.aimer) | {"ends_form": ends_form}
        fields: dict[str, Any] = {"commits": move.commits, "dialogs": self._dialogs(move)}
        if repeat and move.verb in ENTERING:
            section, changes = None, changes | line_place(move, repeat, words, target)
        if move.verb in ENTERING:
            fields |= self._value(move, changes)
        if move.widget == "chooser":
            changes["steps"] = self._chooser_steps(move)
        if isinstance(parts := changes.get("parts"), dict):
            changes["parts"] = target.parts | parts
        if _is_answered_in_a_frame(move):
            changes["parts"] = {**target.parts, "reply": Target(framed=True)}
        key = f"{words} in {section}" if section else words
        entered = self.book.enter(key, target.model_copy(update=changes))
        fields |= {"section": section, "target": None if entered == key else entered}
        match move.verb:
            case "press":
                return s.Press(press="Enter", at=words, **fields)
            case "drag":
                return s.Drag(drag=words, to=self.aimer.place(*move.parts["to"]).words, **fields)
            case "click":
                twice = len(move.actions) == 2 and move.last.twice
                return s.Click(click=words, download=self._download(move), twice=twice, **fields)
        return _ENTERING[move.verb].model_validate({move.verb: words, **fields})

    def _chooser_steps(self, move: Move) -> list[s.Step]:
        aimer = replace(self.aimer, row=Row({CHOICE: move.value}), entered=set())
        inner = Writer(self.book, aimer, {one: [_of_choice(one, move)] for one in move.inner})
        return [step for step in inner.write(move.inner) if not isinstance(step, s.Verify)]

    def _dialogs(self, move: Move) -> list[s.Dialog]:
        return [
            s.Dialog(
                says=with_wildcards(squash(dialog.value), self.message),
                answer="ok" if dialog.checked else "cancel",
                text=self.text(dialog.reply) if dialog.reply else None,
            )
            for dialog in move.last.dialogs
            if dialog.checked is not None
        ]

    def _download(self, move: Move) -> str | None:
        if not move.fetches_a_file:
            return None
        named = self.text(PurePath(move.last.download or "").stem)
        if slots(named):
            return named
        cells = self.aimer.row.cells
        telling = sorted(filter(cells.get, cells), key=lambda name: -self.aimer.table.variety(name))
        return next((str(Slot(name)) for name in (*self.searched.columns, *telling)), "")

    def _value(self, move: Move, changes: dict[str, object]) -> dict[str, Any]:
        best, *rivals = self.believed[move]
        repeats_secret = move.value in self.book.secrets and "pass" in move.element.words.lower()
        if (move.element.secret or repeats_secret) and not (best.columns and best.cost == ex.WHOLE):
            return {"value": s.Secret(secret=self.book.secret_name(move.value))}
        changes |= {"by": "value" if best.by_value else "label", "label": best.label}
        changes["reformats"] = bool(changes.get("reformats")) or best.reformats
        alike = [way.template for way in rivals if way.codes == best.codes]
        return {"value": best.template, "rivals": alike, "codes": best.codes}
