"""Noticing that a row looks a record up by a key, and checking that the right one has opened."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from showonce.learn import explanations as ex
from showonce.learn.aiming import Aimer
from showonce.learn.book import Book
from showonce.learn.moves import Move
from showonce.learn.signs import with_wildcards
from showonce.page.describing import describe
from showonce.page.sections import takes_text
from showonce.page.snapshot import Node
from showonce.program.steps import Verify
from showonce.program.template import Slot, literal, slots
from showonce.values.text import fold

_BADGE = re.compile(r"badge|status|state|pill", re.IGNORECASE)
_ECHOES_A_SEARCH = re.compile(r"search|result|found", re.IGNORECASE)
# What is set off after the key, such as a customer's name, is each record's own.
_AFTER_THE_KEY = re.compile(r"(\}\s*(?:\s[-–—]|[:(,|·])\s*).+")


@dataclass
class Keys:
    columns: list[str] = field(default_factory=list)
    """Those that were used to look something up, until the page that opened has been checked for one."""
    _search_fields: set[int | str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.columns)

    def note(self, templates: Iterable[str], typed_in: Sequence[Move] = ()) -> None:
        self.columns += [slot.name for template in templates for slot in slots(template)]
        for node in (move.element for move in typed_in):
            self._search_fields |= {node.id, node.attrs.get("name") or node.id}

    def _holds(self, node: Node, key: str) -> bool:
        searches = node.role == "searchbox" or self._search_fields & {node.id, node.attrs.get("name")}
        return node.visible and takes_text(node) and not searches and fold(node.value or "") == fold(key)

    def check(self, move: Move, aimer: Aimer, book: Book) -> Verify | None:
        """The step to put before the first change to the record, if its page shows a key."""
        columns, self.columns = self.columns, []
        for column in columns:
            key = aimer.row.cells.get(column)
            if key and (
                step := self._by_field(move, column, key, aimer, book) or _by_text(move, column, key)
            ):
                return step
        return None

    def _by_field(self, move: Move, column: str, key: str, aimer: Aimer, book: Book) -> Verify | None:
        holder = next((node for node in move.snapshot.nodes if self._holds(node, key)), None)
        if holder is None or holder.id == move.element.id:
            return None
        words, section, target = describe(holder, move.snapshot, private=aimer.private)
        name = literal(words)
        if section or book.enter(name, target.model_copy(update={"window": move.window})) != name:
            return None
        return Verify(verify=str(Slot(column)), field=name)


def _by_text(move: Move, column: str, key: str) -> Verify | None:
    row = ex.Row({column: key})
    lines = [line for line in move.before.lines if key in line and not _ECHOES_A_SEARCH.search(line)]
    headings = {fold(node.text) for node in move.snapshot.nodes if node.tag in ("h1", "h2", "h3")}
    for line in sorted(lines, key=lambda line: (fold(line) not in headings, len(line))):
        pattern = with_wildcards(_without_own_words(line, key, move), lambda text: ex.template_of(text, row))
        if slots(pattern):
            return Verify(verify=_AFTER_THE_KEY.sub(r"\1*", pattern))
    return None


def _without_own_words(line: str, key: str, move: Move) -> str:
    """With `*` for the record's kind and state, as in "Bug #12 OPEN": an option of its form, or a badge."""
    # Beside a name, a wildcard could stand for the rest of a longer one.
    nodes = move.snapshot.nodes if re.fullmatch(r"\S*\d\S*", key) else []
    own = [node.value or "" for node in nodes if node.tag == "select" and len(node.options) > 1]
    own += [node.text for node in nodes if node.seen and _BADGE.search(node.attrs.get("class", ""))]
    for words in own:
        if any(map(str.isalpha, words)) and fold(key) not in fold(words) and fold(words) not in fold(key):
            line = re.sub(rf"(?i)(?<!\w){re.escape(words)}(?!\w)", "*", line)
    return line
