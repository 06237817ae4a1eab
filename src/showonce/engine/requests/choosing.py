"""Putting options into the state that requests want, as entries of the form, which reads them back."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING

from showonce.engine.actions import Send
from showonce.engine.entries import Entry, click_when_free
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.requests.catalogue import Catalogue
from showonce.engine.requests.checks import by_its_words, looks_of, shows_day
from showonce.engine.requests.exploring import Explorer
from showonce.engine.requests.wants import Want
from showonce.engine.stops import Failed, Parked
from showonce.engine.turn import Turn
from showonce.page.calendars import months_named, pickers, seen_in
from showonce.page.counters import counter_of
from showonce.page.describing import describe
from showonce.page.finding import Query
from showonce.page.options import Option, options_of
from showonce.page.options.model import is_built
from showonce.page.options.tabs import turnover
from showonce.page.request import same_site
from showonce.page.sections import takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.program import english
from showonce.program import steps as s
from showonce.program.targets import Target
from showonce.program.template import literal, slots

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter


class OnlyATab(Exception):
    """What was taken for an option has only turned the page to other options."""


def _is_plain(option: Option) -> bool:
    """Whether the page can set it alone, in one exchange with others."""
    node = option.node
    assert node is not None
    if option.kind == "date":
        return node.input_type == "date"
    typed = (
        (takes_text(node) or node.input_type == "range")
        and "readonly" not in node.attrs
        and option.entry is None
    )
    return typed or node.tag == "select" or (node.checked is not None and option.entry is None)


class Chooser:
    def __init__(self, interpreter: "Interpreter", catalogue: Catalogue) -> None:
        self._interpreter = interpreter
        self._finder, self._form = interpreter.finder, interpreter.form
        self._surface = interpreter.surface
        self._catalogue = catalogue
        # The finder remembers targets by their identity, so equal ones must stay one object.
        self._targets: dict[str, Target] = {}
        self._own: dict[object, Entry] = {}
        """The row's entries, by the family of their option."""

    def begin(self) -> None:
        self._own = {}

    def _query(self, verb: str, label: str, node: Node, snapshot: Snapshot, **changes: object) -> Query:
        words, section, target = describe(node, snapshot, private=lambda text: False, named_by_row=True)
        name = words if target.name is None else target.name
        target = target.model_copy(
            update={"window": self._surface.window, "parts": {}, "name": name, **changes}
        )
        return Query(verb, label, section, self._targets.setdefault(repr(target), target))

    def _entry(self, want: Want, snapshot: Snapshot, others: Sequence[Want]) -> Entry:
        option, node, catalogue = want.option, want.option.node, self._catalogue
        assert node is not None
        name, plain, value = literal(option.label), _is_plain(option), str(want.value)
        step: s.Entering = s.Fill(fill=name, value="")
        how: dict[str, object] = {"loads": catalogue.loads}
        if option.entry is not None:
            step, value = s.Choose(choose=literal(option.group), value=""), option.entry
            shown = catalogue.widget("list")
            how |= (
                {"widget": "select"} if plain else {"widget": "list", "parts": shown.parts if shown else {}}
            )
            if option.kind == "box":
                held = dict.fromkeys((node.value or "").split("\n"), True)
                held |= {o.option.label: o.on for o in others if o.option.group == option.group}
                value, how["several"] = ", ".join(label for label, on in held.items() if on and label), True
        elif option.kind in ("box", "radio"):
            step, value = s.Check(check=name), "yes" if want.on else "no"
        elif option.kind == "counter" and not plain and counter_of(node):
            how["widget"] = "stepper"
        elif option.kind == "date" and not plain:
            shown = catalogue.widget("calendar")
            inline = node in pickers(snapshot)
            how |= {"widget": "calendar", "parts": shown.parts if shown and not inline else {}}
            # A calendar that stands open needs no opening, and a click on its title does no harm.
            titles = (n for n in seen_in(node) if n.own_text and months_named([n]))
            node = next(titles, node) if inline else node
        elif option.kind == "memo" and want.value:
            value = "; ".join(filter(None, (node.value, value)))
        entry = Entry(
            step,
            self._query(step.verb, option.group if option.entry else option.label, node, snapshot, **how),
            value,
        )
        if isinstance(want.value, date):
            entry.day = datetime.combine(want.value, datetime.min.time())
        return entry

    def _replace_earlier(self, want: Want, snapshot: Snapshot) -> None:
        """A request overrules a fixed value in the same field, but not a cell."""
        option = want.option
        earlier = self._own.pop(
            option.family if option.entry is None else option.node and option.node.id, None
        )
        kin = {o.node for o in options_of(snapshot, self._catalogue.known) if o.family == option.family}
        for entry in list(self._form.held):
            if entry is earlier:
                self._form.held.remove(entry)
            elif entry in self._own.values() or want.is_met:
                continue
            elif not {option.node, *kin}.isdisjoint(self._finder.matches(snapshot, entry.query)):
                value = entry.step.value
                if isinstance(value, str) and slots(value) and option.kind != "memo":
                    raise Parked(
                        f'A request asks for "{option.label}", but {english.value(value)} says '
                        f'"{entry.value}". Correct one of them.'
                    )
                self._form.held.remove(entry)

    async def _enter(self, batch: Sequence[Want], snapshot: Snapshot, every: Sequence[Want]) -> None:
        entries = []
        for want in batch:
            self._replace_earlier(want, snapshot)
            entries.append(entry := self._entry(want, snapshot, every))
            option = want.option
            self._own[option.family if option.entry is None else option.node and option.node.id] = entry
        await self._form.enter(entries)
        for want, entry in zip(batch, entries, strict=True):
            assert want.option.node is not None
            if entry.at is not None and not isinstance(entry.at, int):
                # By its id it can still be read once its section has closed.
                entry.at = want.option.node.id
            if isinstance(want.value, date) and entry.check:
                entry.check = shows_day(want.option.node, want.value)
            elif entry.query.target.widget == "stepper":
                entry.check = by_its_words(want, self._catalogue.known)
            # It is described by its present text, which will not lead to it again.
            entry.repaired = not _is_plain(want.option)

    async def _press(self, want: Want, explorer: Explorer) -> None:
        """A button has no state to read back, so the page must at least show that it noticed."""
        option, before = want.option, explorer.snapshot
        assert option.node is not None
        asked = len(self._surface.requests)
        await click_when_free(self._finder, option.node)
        if option.node.role == "link":
            await self._interpreter.actions.arrive()
        patience = self._finder.patience()
        while looks_of(await explorer.look()) == looks_of(before) and len(self._surface.requests) == asked:
            if patience.quiet_for(STILL_S):
                raise Failed(f'The page did not react to a click on "{option.label}".')
            await patience.wait()
        known = self._catalogue.known
        is_shown = any(is_built(option.node, build) for build in (*known.buttons, *known.toggles))
        if (
            not is_shown
            and len(self._surface.requests) == asked
            and all(turnover(before, explorer.snapshot, known))
        ):
            self._catalogue.take_for_tabs(option.node)
            if self._catalogue.saves:
                raise Failed(f'"{option.label}" is a tab, and no option. Run again.')
            raise OnlyATab

    async def _mark(self, want: Want, explorer: Explorer) -> None:
        """A chip or a seat, which has its state in a class."""
        label = want.option.label
        self._replace_earlier(want, explorer.snapshot)
        if not want.is_met:
            await self._press(want, explorer)
        query = Query("check", label, None, Target(window=self._surface.window))
        entry = Entry(s.Check(check=literal(label)), query, "yes" if want.on else "no", repaired=True)
        entry.check, self._own[want.option.family] = by_its_words(want, self._catalogue.known), entry
        self._form.held.append(entry)

    async def _guarded(self, work: Callable[[], Awaitable[None]], turn: Turn) -> None:
        """Where an option is saved as it is chosen, the ledger hears of it first."""
        surface, catalogue = self._surface, self._catalogue

        def wrote(since: int) -> bool:
            return any(r.writes and same_site(r.url, surface.url) for r in surface.requests[since:])

        async def send() -> bool:
            await work()
            await surface.operate([], leave=True)
            patience = self._finder.patience()
            while not wrote(0) and not patience.quiet_for(CALM_S if catalogue.sent_later else STILL_S):
                await patience.wait()
            if not (wrote(0) or catalogue.sent_later):
                raise Failed("The page did not save the option.")
            return True

        async def prepare() -> Send:
            await self._form.read_back()
            return send

        if catalogue.saves:
            await self._interpreter.actions.commit(
                prepare, None, turn.inputs, turn.journal, lambda: {"next": None}
            )
            return
        asked = len(surface.requests)
        await work()
        if wrote(asked) and not catalogue.loads:
            # No shown option did this. From here on each is taken for a commit.
            catalogue.saves = True
            await turn.journal.committing()
            turn.journal.committed({"next": None})

    async def choose(self, wants: Sequence[Want], explorer: Explorer, turn: Turn) -> None:
        """`explorer` has just looked at the page."""

        def order(want: Want) -> tuple[bool, bool, list[int]]:
            option = want.option
            # A link loads another page, on which what was ticked before is lost.
            leads = option.node is not None and option.node.role == "link"
            return not leads, not option.shown, [opener.id for opener in option.via]

        def now(want: Want, option: Option) -> Want:
            return Want(option, want.on, want.value)

        waiting = sorted((one for one in wants if one.option.shown or not one.is_met), key=order)
        while waiting:
            batch = [now(waiting[0], await explorer.reach(waiting[0].option))]
            alone = self._catalogue.saves or self._catalogue.loads or not _is_plain(batch[0].option)
            for want in () if alone else waiting[1:]:
                found = explorer.in_view(want.option)
                if found is None or not _is_plain(found) or found.kind == "memo":
                    break
                batch.append(now(want, found))
            del waiting[: len(batch)]
            first, snapshot = batch[0], explorer.snapshot
            is_a_chip = first.option.kind == "box" and not _is_plain(first.option)
            if first.is_met and self._catalogue.saves:
                continue
            if first.option.kind == "button" or is_a_chip:
                await self._guarded(partial(self._mark if is_a_chip else self._press, first, explorer), turn)
                continue
            await self._guarded(partial(self._enter, batch, snapshot, wants), turn)
            if waiting:
                await explorer.look()
        await explorer.tidy()
