"""Rows that fill one basket: where their checkout begins, and how the basket is checked before it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from showonce.engine.requests.basket import holds
from showonce.learn.book import Book
from showonce.learn.moves import Move
from showonce.learn.requests.columns import is_a_search
from showonce.page.finding import innermost
from showonce.page.options.model import build_of, is_built
from showonce.page.snapshot import Node, common_ancestor
from showonce.page.wording import INTO_BASKET
from showonce.program import steps as s
from showonce.program.template import Slot

_CHECKS_OUT = re.compile(
    r"check ?out|\b(?:place|submit|confirm|complete|send|finish)\b|\b(?:pay|buy|purchase)\b|order now", re.I
)
_LONGEST_LINE = 400


def _is_a_message(node: Node) -> bool:
    return any(outer.role in ("status", "alert") or outer.tag == "h1" for outer in node.lineage())


def _names_the_order(typed: Move, before_adding: Sequence[Move], checkout: Move) -> bool:
    """Whether a value, such as the customer, is for the whole basket: it outlasts or precedes its line."""
    still = checkout.snapshot.get(typed.element.id)
    went_ahead = any(move.id > typed.id and move.loads_page for move in before_adding)
    is_text = any(map(str.isalpha, typed.value))
    return is_text and (went_ahead or (still is not None and still.seen and still.value == typed.value))


@dataclass
class Basket:
    """What the passes of one demonstration have put into it."""

    checked_out_by_each_row: bool = False
    _rows: list[Mapping[str, str]] = field(default_factory=list)
    _columns: list[str] = field(default_factory=list)
    _clicked: list[Node] = field(default_factory=list)

    def add(self, cells: Mapping[str, str], columns: Sequence[str], clicked: Sequence[Node]) -> None:
        """`columns` may name the item, likeliest first. `clicked` are its names in the shop's own lists."""
        self._rows.append(cells)
        self._columns, self._clicked = list(dict.fromkeys(columns)), list(clicked)

    def checkout_in(self, moves: Sequence[Move], is_the_rows_own: Callable[[Move], bool]) -> list[Move]:
        """The moves after the last item went in, if they check the basket out and owe nothing to the row."""
        adding = [
            at for at, m in enumerate(moves) if m.verb == "click" and INTO_BASKET.search(m.element.words)
        ]
        rest = list(moves[adding[-1] + 1 :] if adding else moves if self._rows else ())
        pays = any(move.commits and move.node and _CHECKS_OUT.search(move.element.words) for move in rest)
        typed = [
            m
            for m in moves
            if m.verb == "fill" and not is_a_search(m) and is_the_rows_own(m) and m not in rest
        ]
        is_per_row = bool(adding and rest) and any(
            _names_the_order(m, moves[: adding[-1]], rest[0]) for m in typed
        )
        return rest if pays and not (is_per_row or any(map(is_the_rows_own, rest))) else []

    def _line(self, move: Move, items: Sequence[str]) -> tuple[Node, bool] | None:
        """What names the last item on the move's page, and whether only items are built like that."""
        seen = [node for node in move.snapshot.nodes if node.seen and 0 < len(node.text) < _LONGEST_LINE]
        names = innermost([node for node in seen if holds(node.text, items[-1])])
        names = [n for n in names if not _is_a_message(n) and build_of(n) not in map(build_of, self._clicked)]
        names.sort(key=lambda node: -(common_ancestor(node, move.element) or node.document.nodes[0]).index)
        for name in names:
            build = build_of(name)
            alike = [node for node in seen if is_built(node, build)]
            if sum(holds(node.text, items[-1]) for node in alike) <= items.count(items[-1]):
                return name, all(any(holds(node.text, item) for item in items) for node in alike)
        return None

    def check(self, after: Sequence[Move], book: Book) -> tuple[Move, s.VerifyBasket] | None:
        """The check, and the move before which it belongs: the first whose page lists the shown items."""
        commits = [at for at, move in enumerate(after) if move.commits]
        moves = [move for move in after[: commits[-1] + 1] if move.node] if commits else []
        # A shop's own page may name the item too, so the page of the checkout button is tried first.
        moves.sort(key=lambda move: not _CHECKS_OUT.search(move.element.words))
        for column in self._columns:
            items = [row[column] for row in self._rows if row.get(column)]
            for move in moves if items else ():
                if line := self._line(move, items):
                    step = s.VerifyBasket(verify_basket=str(Slot(column)), only=line[1])
                    book.targets[step.key] = build_of(line[0])
                    return move, step
        return None
