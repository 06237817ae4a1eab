"""Steps as statements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from showonce.interop.export import locators
from showonce.interop.export.code import INDENT, PAGE, ROW, Code, Inexpressible, block, call, literal
from showonce.interop.export.entries import entry
from showonce.interop.export.lists import pager_of, records_of
from showonce.interop.export.values import CHOSEN, cell, entered, message, pattern, text_of
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import NO_TARGET, Program
from showonce.program.targets import Target
from showonce.program.template import Slot, narrowing, parse, slots
from showonce.values.text import fold


def _numbered(name: str, level: int) -> str:
    return "inner_" * level + name


def _sign_among(following: Sequence[s.Step]) -> str | s.Sign | None:
    """What shows that the commit before these steps was kept."""
    sign = following[0].expect if following and isinstance(following[0], s.Expect) else None
    return None if isinstance(sign, s.Sign) and sign.watched else sign


@dataclass
class Writer:
    """Writes the steps of one block. An inner block has a writer of its own."""

    program: Program
    refusals: list[str] = field(default_factory=list)
    """Each step that cannot be expressed, with the reason. All writers share the list."""
    named: set[str] = field(default_factory=set)
    """The columns by which steps have named their elements so far. All writers share the set."""
    depth: int = 1
    item: Code | None = None
    loops: int = 0
    arrays: int = 0
    unchecked: bool = False
    """Fields may have been filled since the last read-back."""

    def _inner(self, levels: int = 1) -> "Writer":
        return replace(self, depth=self.depth + levels)

    def _lines(self, *statements: Code) -> list[str]:
        return [line for statement in statements for line in statement.lines(self.depth)]

    def write(self, steps: Sequence[s.Step]) -> list[str]:
        lines: list[str] = []
        at = 0
        while at < len(steps):
            step, rest = steps[at], steps[at + 1 :]
            picks = next(list(run) for _, run in groupby(steps[at:], key=self._place_of_pick))
            expects = isinstance(step, s.Aimed) and step.commits and _sign_among(rest) is not None
            try:
                lines += self._read_back(step)
                lines += self._picks(picks) if isinstance(step, s.Pick) else self._step(step, rest)
            except Inexpressible as what:
                self.refusals.append(f'"{english.sentence(step).removesuffix(":")}": {what}')
            at += len(picks) if isinstance(step, s.Pick) else 2 if expects else 1
        return lines

    def _read_back(self, step: s.Step) -> list[str]:
        """Before a step that leaves the form. A commit sees to that itself."""
        target = self.program.target_of(step) if isinstance(step, s.Aimed) else NO_TARGET
        commits = isinstance(step, s.Aimed) and step.commits
        may_lead_on = isinstance(step, s.Click | s.Press) and not (target.tag or target.stays)
        leaves = target.ends_form or may_lead_on or isinstance(step, s.Go | s.Leave)
        is_due = self.unchecked and leaves and not commits
        fills = any(isinstance(one, s.Entering) for one in s.walk([step]))
        self.unchecked = fills or (self.unchecked and not (leaves or commits))
        return (
            self._lines(call("read_back", leave=None if target.role == "button" else False)) if is_due else []
        )

    def _place_of_pick(self, step: s.Step) -> bool | None:
        return self.program.target_of(step).anywhere if isinstance(step, s.Pick) else None

    def _picks(self, steps: Sequence[s.Step]) -> list[str]:
        picks: dict[str, object] = {}
        for step in steps:
            assert isinstance(step, s.Pick)
            target = self.program.target_of(step)
            assert target.path is not None
            if step.field or step.total:
                raise Inexpressible("`pick` with a `field` or a `total`")
            if not (target.anywhere or self.item):
                raise Inexpressible("a pick from an item outside its loop")
            found = (
                locators.in_item(self.item, target.path)
                if self.item and not target.anywhere
                else locators.on_page(target)
            )
            picks[step.pick] = (found, step.attribute) if step.attribute else found
        return self._lines(call("pick_from_page" if target.anywhere else "pick", ROW, picks))

    def _step(self, step: s.Step, rest: Sequence[s.Step]) -> list[str]:
        match step:
            case s.Filing() | s.ForEachRequest() | s.MatchMeaning() | s.VerifyBasket():
                raise Inexpressible(f"`{step.verb}`")
            case s.Aimed():
                return self._aimed(step, rest)
            case s.Go():
                if str(next(iter(parse(step.go)), "")).strip().lower().startswith("javascript:"):
                    raise Inexpressible("an address that is code")
                fixed, *cells = pattern(step.go)
                return self._lines(call("go", PAGE, *cells if fixed == "{}" else [fixed, *cells]))
            case s.Leave():
                return self._lines(call("go_back" if step.leave == "page" else "close_tab"))
            case s.Expect(expect=str(text)):
                return self._lines(call("expect_text", message(text)))
            case s.Expect(expect=s.Sign(watched=str(name), shows=shows)):
                found = locators.locate("click", name, None, self.program.targets.get(name, NO_TARGET))
                return self._lines(call("expect_element", found, shown=None if shows else False))
            case s.Expect(expect=s.Sign(address=address)):
                return self._lines(call("expect_address", message(address or "*")))
            case s.Verify():
                target = self.program.targets.get(step.field or "", NO_TARGET)
                holder = [locators.locate("verify", step.field, None, target)] if step.field else []
                return self._lines(call("verify", text_of(step.verify), *holder))
            case s.If():
                return self._if(step)
            case s.ForEach():
                return self._for_each(step)
        assert isinstance(step, s.ForEachOf)
        return self._for_each_of(step)

    def locate(self, step: s.Aimed) -> Code:
        line = _numbered("line", self.arrays - 1) if self.arrays else "0"
        return locators.locate_step(step, self.program.target_of(step), item=self.item, line=line)

    def _aimed(self, step: s.Aimed, rest: Sequence[s.Step]) -> list[str]:
        target = self.program.target_of(step)
        around = list(self._around(step, target, rest))
        # An empty cell skips the step. Other entries see to that themselves.
        guards, added = [], narrowing(step.words, self.named)
        if not isinstance(step, s.Entering):
            self.named.update(slot.name for slot in slots(step.words))
        if isinstance(step, s.Entering) and (target.widget == "chooser" or step.commits):
            guards = [entered(step).after(f"{CHOSEN} := " if target.widget == "chooser" else "")]
        elif added and not (step.commits or isinstance(step, s.Entering)):
            guards = [Code(" or ".join(str(cell(Slot(name))) for name in added))]
        elif isinstance(step, s.Click) and slots(step.words) and not (step.commits or target.loads):
            guards = [text for text in [text_of(step.words)] if text != CHOSEN]
        inner = self._inner(len(guards) + len(around))
        lines = inner._act(step, target, rest)
        for level, opening in reversed(list(enumerate([*(one.after("if ") for one in guards), *around]))):
            lines = block(opening, lines, self.depth + level)
        return lines

    def _around(self, step: s.Aimed, target: Target, rest: Sequence[s.Step]) -> Iterator[Code]:
        if isinstance(step, s.Click) and step.download is not None:
            page = call("tab", target.window) if target.window else PAGE
            yield call("with downloading", page, ROW, *[text_of(step.download)] * bool(step.download))
        if step.commits:
            expect, may_save = _sign_among(rest) or s.Sign(), target.may_save or None
            if isinstance(expect, str):
                yield call("with saving", message(expect), may_only_lead_on=may_save)
            else:
                address = expect.address and message(expect.address)
                form = "accepted" if may_save and not (address or expect.form) else expect.form
                yield call("with saving", address=address, form=form, may_only_lead_on=may_save)
        if step.dialogs:
            answers = {
                "".join(part if isinstance(part, str) else "*" for part in parse(dialog.says)): (
                    dialog.answer == "ok" and (text_of(dialog.text) if dialog.text else True)
                )
                for dialog in step.dialogs
            }
            yield call("with answering", answers)

    def _act(self, step: s.Aimed, target: Target, rest: Sequence[s.Step]) -> list[str]:
        found = self.locate(step)
        if menu := target.parts.get("hover"):
            found = call("pointing_at", locators.locate_part(menu, target), found)
        is_record = slots(step.section or "") or (slots(step.words) and target.role == "link")
        if is_record and target.path is None and not (isinstance(step, s.Entering) and not step.section):
            found = call("sought", found)
        match step:
            case s.Entering() if target.widget == "chooser":
                opening = call(
                    "with choosing", found, CHOSEN, shows_choice=False if target.unreadable else None
                )
                return block(opening, self._inner().write(target.steps), self.depth)
            case s.Entering():
                leaves = step.commits or (target.loads and rest and isinstance(rest[0], s.Entering))
                page = call("tab", target.window) if target.window else PAGE
                left = [call("leave_field", page)] * bool(leaves and isinstance(step, s.Fill))
                return self._lines(entry(step, target, found), *left)
            case s.Press():
                return self._lines(call("press", found, *["Tab"] * step.tabs, step.press))
            case s.Drag():
                place = target.parts.get("to", NO_TARGET)
                return self._lines(call("drag", found, locators.locate("drag", step.to, None, place)))
        assert isinstance(step, s.Click)
        if odd := [name for name in ("nth", "take", "until") if getattr(step, name)]:
            raise Inexpressible(f"`click` with `{odd[0]}`")
        if "scroller" in target.parts:
            box = locators.in_window(
                target.window,
                target.framed,
                lambda scope: scope.call("locator", locators.css_of(target.parts["scroller"])),
            )
            found = call("scrolled_to", found, box)
        return self._lines(call("click", found, twice=step.twice or None))

    def _if(self, step: s.If) -> list[str]:
        test = step.condition
        if test.shows is not None:
            condition = call("shows", self.locate(test.probe()))
        else:
            sign, other = (" == ", test.equals) if test.equals is not None else (" != ", test.differs)
            condition = call("fold", text_of(test.value or "")).then(sign, literal(fold(other or "")))
        inner = self._inner()
        lines = block(condition.after("if "), inner.write(step.then), self.depth)
        if step.otherwise == "ask":
            otherwise = inner._lines(call("raise Parked", "No step says what to do with a row like this."))
        else:
            otherwise = inner.write(step.otherwise)
        return lines + (block(Code("else"), otherwise, self.depth) if otherwise else [])

    def _for_each_of(self, step: s.ForEachOf) -> list[str]:
        line = _numbered("line", self.arrays)
        inner = replace(self._inner(), arrays=self.arrays + 1)
        between = inner._inner().write(step.between)
        body = (block(Code(f"if {line} > 0"), between, inner.depth) if between else []) + inner.write(
            step.steps
        )
        return block(call(f"for {line} in elements", ROW, step.for_each_of), body, self.depth)

    def _for_each(self, step: s.ForEach) -> list[str]:
        if step.rule:
            raise Inexpressible("`for_each` with a `rule`")
        listing, saves = self.program.lists[step.for_each], s.any_commit(step.steps)
        self._check_item_lasts(step)
        records, name = _numbered("records", self.loops), _numbered("item", self.loops)
        item, opening = Code(name), list[str]()
        if listing.shape.before or listing.shape.after:
            shape, item = listing.shape, Code(_numbered("parts", self.loops))
            parts = call(
                "siblings", Code(name), shape.item.split()[-1], list(shape.before), list(shape.after)
            )
            opening = self._inner()._lines(parts.after(f"{item} = "))
        if step.where:
            has = call("fold", call("offered", locators.in_item(item, listing.fields[step.where.field])))
            test = has.then(" != ", call("fold", text_of(step.where.equals))).after("if ")
            opening += block(test, [INDENT * (self.depth + 2) + "continue"], self.depth + 1)
        inner = replace(self._inner(2), item=item, loops=self.loops + 1)
        body = opening + block(call("with record", ROW), inner.write(step.steps), self.depth + 1)
        only_reads = all(isinstance(one, s.Pick | s.ForEach) for one in s.walk(step.steps))
        if listing.nested and only_reads:
            loop = call(f"for {name} in inner", Code(records))
        else:
            pager = [pager_of(listing, records)] * (step.pages == "all" and not listing.nested)
            walk, searched = "each_to_save" if saves else "each", listing.searched or listing.nested
            loop = call(f"for {name} in {walk}", Code(records), *pager, searched=searched or None)
        found = records_of(self.program, step, self.item).after(f"{records} = ")
        return self._lines(found) + block(loop, body, self.depth)

    def _check_item_lasts(self, loop: s.ForEach) -> None:
        """A script finds an item by its place, which a commit may give to another."""
        saved = False
        for step in s.walk(loop.steps):
            target = self.program.target_of(step) if isinstance(step, s.Aimed | s.Pick) else NO_TARGET
            if saved and target.path is not None and not target.anywhere:
                raise Inexpressible("a loop that goes back to its item after it has saved it")
            saved |= isinstance(step, s.Aimed) and step.commits
