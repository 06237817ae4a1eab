"""Writing what served the requests as a catalogue of known ways."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from showonce.engine.requests.wants import Want
from showonce.learn.aiming import Aimer
from showonce.learn.behaviours import behaviour
from showonce.learn.book import Book
from showonce.learn.moves import Move
from showonce.learn.requests.deeds import mark_given, pressed_by, toggles
from showonce.page.options import Option, options_of
from showonce.page.options.model import build_of
from showonce.page.request import same_site
from showonce.page.snapshot import Node
from showonce.program import steps as s
from showonce.program.requests import OPTION, REQUEST, Offer
from showonce.program.targets import Target
from showonce.program.template import Slot, literal

_OPTION, _REQUEST = str(Slot(OPTION)), str(Slot(REQUEST))
_MOST_OFFERS = 200
_ONLY_ASKS = ("price", "quote", "total", "preview", "calc", "estimate", "validat", "check", "avail", "track",
              "analytic", "event", "log", "collect", "beacon")  # fmt: skip


def saves(move: Move, background: set[str]) -> bool:
    """Whether choosing the option sent it to the site, even if only into a draft."""
    return move.commits or any(
        request.writes
        and not (request.loads_page or request.endpoint in background)
        and same_site(request.url, move.snapshot.url)
        and not any(
            part.startswith(_ONLY_ASKS)
            for part in request.endpoint.lower().split("/")[1:]
            if part != "checkout"
        )
        for request in move.requests
    )


def offers_of(options: Iterable[Option], aimer: Aimer) -> list[Offer]:
    """One seat stands for its map. A label that tells of this row is left out."""
    listed = list(options)
    seats = [option for option in listed if option.seat][1:]
    kept = [o for o in listed if o not in seats and not aimer.private(f"{o.group} {o.label}")][:_MOST_OFFERS]
    return [
        Offer(kind=kind, group=group, labels=list(dict.fromkeys(option.label for option in same)))
        for (kind, group), same in groupby(kept, lambda option: (option.kind, option.group))
    ]


class WayWriter:
    def __init__(self, book: Book, aimer: Aimer) -> None:
        self._book = book
        self._aimer = aimer

    def _words(self, text: str) -> str:
        return "…" if self._aimer.private(text) or not text else literal(text)

    def _click(self, node: Node) -> s.Click:
        words = self._words(node.words)
        key = self._book.enter(words, build_of(pressed_by(node)))
        return s.Click(click=words, target=None if key == words else key)

    def _core(self, move: Move, option: Option, *, in_memo: bool) -> tuple[s.Aimed, Target]:
        build = build_of(option.node or move.element).model_copy(update={"loads": bool(move.requests)})

        def worked_as(widget: str) -> Target:
            parts = behaviour(move, self._aimer)["parts"]
            assert isinstance(parts, dict)
            return build.model_copy(update={"widget": widget, "parts": {**build.parts, **parts}})

        if option.entry is not None:
            step = s.Choose(choose=self._words(option.group), value=_OPTION)
            return step, worked_as("list") if move.widget == "list" else build
        if option.kind == "date" and move.widget == "calendar":
            return s.Fill(fill=self._words(option.label), value=_REQUEST), worked_as("calendar")
        if option.kind in ("counter", "date", "text", "memo"):
            return s.Fill(fill=self._words(option.label) if in_memo else _OPTION, value=_REQUEST), build
        if move.element.checked is not None:
            return s.Check(check=_OPTION), build
        if toggles(move, option):
            parts = build.parts | {"on": Target(classes=mark_given(move, option)[:1])}
            return s.Check(check=_OPTION), build.model_copy(update={"widget": "toggle", "parts": parts})
        return s.Click(click=_OPTION), build

    def way(
        self,
        move: Move,
        want: Want,
        *,
        openers: Sequence[Move],
        closers: Sequence[Move],
        unlocked_by: tuple[Move, Want] | None,
        in_memo: bool,
        commits: bool,
    ) -> s.Way:
        like = self._words(want.option.label)
        core, target = self._core(move, want.option, in_memo=in_memo)
        kind = "entry" if want.option.entry is not None else want.option.kind
        key = self._book.enter(f"the {kind} {like}", target)
        first: list[s.Step] = []
        offers: list[Offer] = []
        if unlocked_by and (after := unlocked_by[0].last.after):
            first = [s.Check(check=self._words(unlocked_by[1].option.label))]
            old = {option.key for option in options_of(unlocked_by[0].snapshot)}
            offers = offers_of((option for option in options_of(after) if option.key not in old), self._aimer)
        core = core.model_copy(update={"target": key, "commits": commits})
        # A click on the heading of a hover menu leaves the pointer there.
        opened = [one.element for one in openers] or [
            node for node, _ in filter(None, [move.parts.get("hover")])
        ]
        steps = [*first, *map(self._click, opened), core, *(self._click(one.element) for one in closers)]
        return s.Way.model_validate({"like": like, "steps": steps, "offers": offers})


def _gist(way: s.Way, book: Book) -> str:
    """Equal for ways that differ only in the option that they were shown on."""
    target = book.targets.get(way.core.key)
    return repr([[(step.verb, step.words) for step in (*way.before, way.core)], way.core.commits, target])


def joined(old: s.ForEachRequest, new: s.ForEachRequest, book: Book) -> s.ForEachRequest:
    """One step with the ways and offers of both."""
    ways = {_gist(way, book): way for way in reversed([*old.known, *new.known])}
    labels: dict[tuple[str, str], Offer] = {}
    for offer in (*old.offers, *new.offers):
        known = labels.get((offer.kind, offer.group), offer)
        both = list(dict.fromkeys([*known.labels, *offer.labels]))
        labels[offer.kind, offer.group] = offer.model_copy(update={"labels": both})
    known_ways = [way for way in (*old.known, *new.known) if any(way is kept for kept in ways.values())]
    return old.model_copy(update={"known": known_ways, "offers": list(labels.values())})
