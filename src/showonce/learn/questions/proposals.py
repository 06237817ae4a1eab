"""Proposing the parameters of a question, and the values that each could take, from a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz, utils

from showonce.engine.named import is_heading, kin_of
from showonce.engine.shelf import Shelf
from showonce.learn.questions.keys import field_at
from showonce.learn.questions.reasoning import MOST_VALUES
from showonce.learn.questions.wording import FILLERS, LONGEST_QUESTION
from showonce.meaning.names import Names
from showonce.page.records import describe_field, propose_lists
from showonce.page.records.calling import Called, heading_names, value_names
from showonce.page.records.labels import is_label
from showonce.page.records.particulars import details_of
from showonce.page.snapshot import Node, Snapshot
from showonce.program.question import Kind
from showonce.values.text import fold

# Out of 100. A proposal is only an offer, so it may be looser than a run is.
_NEAR = 75
_MOST_MATCHES = 4
_MOST_LISTS = 5
_LONGEST_PHRASE = 8
_LONGEST_NAME = 200
_WORD = re.compile(r"\w+(?:[-.,/&]\w+)*(?:(?<=[JS]r)\.)?")
_GENERATION = re.compile(r",? [JS]r\.?$")
_CLAUSE = re.compile(r" (?:who|with|that|ha[sd]|is|was)\b")
_OPPOSITES = (
    "most/least", "most/fewest", "highest/lowest", "largest/smallest", "biggest/smallest", "oldest/youngest",
    "oldest/newest", "longest/shortest", "tallest/shortest", "latest/earliest", "best/worst", "first/last",
    "dearest/cheapest", "fastest/slowest", "heaviest/lightest", "maximum/minimum",
)  # fmt: skip


@dataclass(frozen=True)
class ValueList:
    title: str
    kind: Kind
    values: list[str]
    matched: str
    """The value that the words were taken for."""
    nodes: list[int]
    """The elements to highlight."""


@dataclass(frozen=True)
class Proposed:
    start: int
    end: int
    words: str
    name: str
    kind: Kind
    lists: list[ValueList]


class _Index:
    """The short texts of a page."""

    def __init__(self, snapshot: Snapshot) -> None:
        nodes = [n for n in snapshot.nodes if n.visible and (n.own_text or n.tag in ("th", "select"))]
        self.nodes = [node for node in nodes if node.tag == "select" or len(node.text) <= _LONGEST_NAME]
        self.texts = [self._texts(node) for node in self.nodes]
        self.headings = [at for at, node in enumerate(self.nodes) if is_label(node)]

    @staticmethod
    def _texts(node: Node) -> Called:
        if node.tag == "select":
            return tuple(option.label for option in node.options) or ("",)
        return (heading_names(node) if is_label(node) else value_names(node)) or ("",)

    def sure(self, words: str, names: Names, headings: Names) -> list[Node]:
        places = [self.headings[at] for at in headings.find(words, paraphrase=False).indices]
        found = names.find(words, paraphrase=False)
        places += found.indices or [at for text in found.nearest for at in names.find(text).indices]
        return [self.nodes[at] for at in dict.fromkeys(places)]

    def near(self, words: str) -> list[Node]:
        scores = [
            max(fuzz.token_sort_ratio(words, text, processor=utils.default_process) for text in texts)
            for texts in self.texts
        ]
        best = sorted(range(len(scores)), key=lambda at: -scores[at])[:_MOST_MATCHES]
        return [self.nodes[at] for at in best if scores[at] >= _NEAR]


def _matches(snapshot: Snapshot, words: str, *, fuzzy: bool) -> list[Node]:
    index = snapshot.remember("short texts", lambda: _Index(snapshot))
    names = snapshot.remember("short names", lambda: Names(index.texts))
    labels = [tuple(text.rstrip(": ") for text in index.texts[at]) for at in index.headings]
    headings = snapshot.remember("short headings", lambda: Names(labels, headings=True))
    sure = index.sure(words, names, headings) or index.sure(_GENERATION.sub("", words), names, headings)
    # One of each build is enough: the others lead to the same list.
    builds = {tuple(up.tag for up in node.lineage()): node for node in reversed(sure)}
    return [node for node in sure if node in builds.values()][:_MOST_MATCHES] or (
        index.near(words) if fuzzy else []
    )


def _listed(title: str, kind: Kind, pairs: list[tuple[str, Node | None]], matched: str) -> ValueList:
    values = list(dict.fromkeys(text for text, _ in pairs if text))[:MOST_VALUES]
    return ValueList(title, kind, values, matched, [node.id for _, node in pairs[:MOST_VALUES] if node])


def _lists_around(snapshot: Snapshot, node: Node) -> Iterator[ValueList]:
    if node.tag == "select":
        yield _listed(node.words or "option", "control", [(one.label, node) for one in node.options], "")
        return
    cell = next((up for up in node.lineage() if up.tag == "th" or up.role == "columnheader"), None)
    if cell and cell.parent and all(is_heading(one) or not one.text for one in cell.parent.children):
        pairs = [(names[0], one) for one in cell.parent.children if (names := heading_names(one))]
        yield _listed("Columns", "field", list(pairs), heading_names(cell)[0])
        return
    if is_label(node) and cell is None:
        details = details_of(snapshot, by_class=False)
        yield _listed(
            "Labels", "field", [(one.names[0], one.node) for one in details], node.text.rstrip(": ")
        )
    for proposal in propose_lists(snapshot, [node])[:2]:
        record = next((one for one in proposal.records if one.holds(node)), None)
        if record:
            shelf = Shelf(proposal.records)
            field = field_at(shelf, describe_field(proposal.records, record, node), "name")
            texts = [names[0] for names in shelf.names(field).texts]
            kind: Kind = "control" if record.text == node.text and node.role else "record"
            yield _listed(
                field.name, kind, list(zip(texts, shelf.nodes(field), strict=True)), texts[record.number]
            )
    if node.role:
        yield _listed("choice", "control", [(one.words, one) for one in kin_of([node])], node.words)


def propose_values(snapshot: Snapshot, words: str, *, fuzzy: bool = True) -> list[ValueList]:
    """The lists on the page that hold these words, or words like them. The likeliest comes first."""
    if pair := next((pair for pair in _OPPOSITES if fold(words) in pair.split("/")), None):
        return [ValueList(pair, "order", pair.split("/"), fold(words), [])]
    found: dict[frozenset[str], tuple[tuple[bool, int, int], ValueList]] = {}
    for node in _matches(snapshot, words, fuzzy=fuzzy):
        for rank, one in enumerate(_lists_around(snapshot, node)):
            if len(one.values) > 1:
                found.setdefault(
                    frozenset(one.values), ((one.kind == "control", rank, -len(one.values)), one)
                )
    return [one for _, one in sorted(found.values(), key=lambda pair: pair[0])][:_MOST_LISTS]


def _phrases(question: str) -> Iterator[tuple[int, int]]:
    """The runs of words that could be a value, longest first."""
    words = list(_WORD.finditer(question[:LONGEST_QUESTION]))
    for size in range(_LONGEST_PHRASE, 0, -1):
        for first, last in zip(words, words[size - 1 :], strict=False):
            # "The Matrix" begins a title, and "the" does not.
            opening = first[0] if first.start() else fold(first[0])
            if opening not in FILLERS and fold(last[0]) not in FILLERS:
                yield first.start(), last.end()


def _is_fixed(before: str, kind: Kind, after: str) -> bool:
    """So are the "least" of "at least", and the "player" of "which player has"."""
    if kind == "order":
        return bool(re.search(r"\bat $", before, re.IGNORECASE))
    names_the_answer = re.search(r"\b(?:which|what|the) $", before, re.IGNORECASE) and _CLAUSE.match(after)
    return kind == "field" and bool(names_the_answer)


def propose_parameters(snapshot: Snapshot, question: str) -> list[Proposed]:
    """The words of a question that are one of a list on the page, in their order. None overlap."""
    proposed: list[Proposed] = []
    for start, end in _phrases(question):
        if any(start < one.end and one.start < end for one in proposed):
            continue
        lists = propose_values(snapshot, question[start:end], fuzzy=False)
        if lists and not _is_fixed(question[:start], lists[0].kind, question[end:]):
            name = "field" if lists[0].kind == "field" else lists[0].title.lower()
            proposed.append(Proposed(start, end, question[start:end], name, lists[0].kind, lists))
    return _told_apart(sorted(proposed, key=lambda one: one.start))


def _told_apart(proposed: list[Proposed]) -> list[Proposed]:
    names = [
        one.name if one.kind == "order" else re.sub(r"[^\w ]+", "", one.name).strip() or "name"
        for one in proposed
    ]
    numbered = (
        f"{name}{names[: at + 1].count(name)}" if names.count(name) > 1 and "/" not in name else name
        for at, name in enumerate(names)
    )
    return [
        Proposed(one.start, one.end, one.words, name, one.kind, one.lists)
        for one, name in zip(proposed, numbered, strict=True)
    ]
