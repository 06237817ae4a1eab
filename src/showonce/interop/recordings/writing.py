"""The steps of a recording. The learner's `Writer` makes them; its aims and its signs come from here."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from showonce.errors import BadInput
from showonce.interop.recordings.columns import KEY_VARIETY
from showonce.interop.recordings.commits import find_commits
from showonce.interop.recordings.deeds import CHECKS, Deed
from showonce.interop.recordings.elements import Element
from showonce.interop.recordings.sketch import sketched, target_for
from showonce.learn.aiming import Aim, Aimer, Decided
from showonce.learn.book import Book
from showonce.learn.explanations import Explanation
from showonce.learn.moves import Move
from showonce.learn.signs import address_pattern, with_wildcards
from showonce.learn.table import Table, name_likeness
from showonce.learn.writing import Writer
from showonce.page import wording
from showonce.page.request import endpoint
from showonce.program import steps as s
from showonce.program.targets import Target
from showonce.program.template import Slot, literal
from showonce.trace.secrecy import redact
from showonce.values.text import squash
from showonce.values.truth import as_yes_no


@dataclass
class Scribe:
    book: Book
    table: Table
    cells: Mapping[str, str]
    passwords: Collection[Deed]
    secrets: set[str]
    _writer: Writer = field(init=False)

    def _key_in(self, selector: str) -> str | None:
        """The column whose cell the selector holds, so that it finds only the recorded row's element."""
        for name, cell in self.cells.items():
            is_key = len(cell) > 2 and as_yes_no(cell) is None and self.table.variety(name) >= KEY_VARIETY
            if is_key and re.search(rf"(?<![^\W_]){re.escape(cell)}(?![^\W_])", selector):
                return name
        return None

    def _aim(self, deed: Deed, move: Decided) -> Aim:
        """A click on something that the row names goes by those words, and not by where it once stood."""
        assert move.aim is not None
        element = deed.on
        by_words = Target(window=element.window, framed=element.framed, parts=move.aim.target.parts)
        by_words = by_words.model_copy(update={"stays": move.aim.target.stays})
        if element.label and (named := self._writer.aimer.named_by(move.element)):
            return Aim(named, None, by_words)
        key = next(filter(None, map(self._key_in, element.selectors)), None)
        if key is None:
            return move.aim
        if not element.label:
            raise BadInput(
                f"In {deed.place}, only the recorded row's {key} finds the element, and its words were not "
                "recorded. Show the job with: showonce teach"
            )
        return Aim(literal(element.label), str(Slot(key)), by_words)

    def _better_words(self, deed: Deed, move: Move) -> str | None:
        """For an element whose own were not recorded: the column that it takes, or where it leads."""
        names = deed.on.names
        if move in self._writer.believed:
            taken = self._writer.believed[move][0].columns
            return taken[0] if len(taken) == 1 and (not names or name_likeness(taken[0], *names)) else None
        path = [part for part in urlsplit(deed.arrives_at or "").path.split("/") if part.isalpha()]
        return f"Link to {'/'.join(path[-2:])}" if path and deed.on.role == "link" and not names else None

    def _line(self, text: str) -> str:
        lines = [line for line in map(squash, text.splitlines()) if line] or ["*"]
        return with_wildcards(next(filter(wording.is_praise, lines), lines[0]), self._writer.message)

    def _watched(self, element: Element) -> str | None:
        """The key of its target. None if only this row's text finds it."""
        lasting = element.without(lambda text: bool(self._key_in(text)) or redact(text, self.secrets) != text)
        return self.book.enter(literal(lasting.words), target_for(lasting)) if lasting.selectors else None

    def _check(self, deed: Deed) -> s.Step:
        if deed.verb == "says":
            return s.Expect(expect=deed.template or self._line(deed.value))
        key = self._watched(deed.on)
        if key is None and (deed.verb != "shows" or not deed.on.label):
            raise BadInput(f"In {deed.place}, the check suits only the recorded row. Remove it.")
        if key is None:
            return s.Expect(expect=self._line(deed.on.label))
        if deed.verb == "holds":
            return s.Verify(verify=deed.template or self._writer.text(deed.value), field=key)
        return s.Expect(expect=s.Sign(shows=key) if deed.verb == "shows" else s.Sign(hides=key))

    def _accepted(self, deed: Deed, page: str, filled: Sequence[Move]) -> s.Step:
        arrival = deed.arrives_at or ""
        elsewhere = arrival.startswith("http") and endpoint(arrival) != endpoint(page) and not deed.on.framed
        address = address_pattern(arrival, filled, self._writer.text) if elsewhere else None
        return s.Expect(expect=s.Sign(form="accepted", address=address))

    def _acts(self, deed: Deed, move: Decided, *, may_save: bool) -> list[s.Step]:
        if move.aim and not deed.on.label and (words := self._better_words(deed, move)):
            move.aim = move.aim._replace(words=literal(words))
        if deed.verb == "click":
            move.aim = self._aim(deed, move)
        if move.aim and may_save:
            move.aim = move.aim._replace(target=move.aim.target.model_copy(update={"may_save": True}))
        if move.commits:
            move.last.after = None
        steps = self._writer.steps_of(move)
        keys = {"press": deed.value, "tabs": deed.tabs}
        return [step.model_copy(update=keys) if isinstance(step, s.Press) else step for step in steps]

    def steps(
        self,
        deeds: Sequence[Deed],
        believed: Mapping[Deed, list[Explanation]],
        *,
        saves: bool,
        start: str = "",
    ) -> list[s.Step]:
        moves = sketched(deeds, self.passwords)
        entered = {name for ways in believed.values() for way in ways for name in way.columns}
        aimer = Aimer(self.table, self.table.with_cells(self.cells), entered, self.secrets)
        self._writer = Writer(self.book, aimer, {moves[deed]: ways for deed, ways in believed.items()})
        sure, possible = find_commits(deeds) if saves else (set(), set())
        steps: list[s.Step] = []
        page, at = start, 0
        while at < len(deeds):
            deed = deeds[at]
            end = next((n for n in range(at + 1, len(deeds)) if deeds[n].verb not in CHECKS), len(deeds))
            checks = [one for one in deeds[at:end] if one.verb in CHECKS]
            # Every step waits for its own element.
            following = deeds[end].element if end < len(deeds) else None
            checks = [one for one in checks if not (one.verb == "shows" and one.is_on(following))]
            if deed in moves:
                filled = list(self._writer.filled)
                moves[deed].commits = deed in sure or deed in possible
                steps += self._acts(deed, moves[deed], may_save=deed in possible)
                said = [one for one in checks if one.verb == "says"]
                if deed in sure and said:
                    sign = next((one for one in said if wording.is_praise(one.value)), said[0])
                    checks = [sign, *(one for one in checks if one is not sign)]
                elif deed.verb in ("click", "key") and (deed in sure or (deed in possible and checks)):
                    steps.append(self._accepted(deed, page, filled))
            steps += map(self._check, checks)
            page, at = deed.value if deed.verb == "go" else deed.arrives_at or page, end
        return steps
