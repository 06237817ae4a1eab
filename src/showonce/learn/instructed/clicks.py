"""Which words of the sentence say what was clicked: its name, its record, its place, or how many."""

import re
from collections.abc import Iterator
from itertools import islice

from showonce.learn.gestures.elements import appeared
from showonce.learn.instructed.detours import pager_on, turns_the_page
from showonce.learn.instructed.looks import in_its_list
from showonce.learn.instructed.model import Demo, Mention, Said
from showonce.learn.loops import Loop
from showonce.learn.questions import fold_by_rules
from showonce.learn.questions.wording import is_superlative
from showonce.meaning.sentences import Span, occurrences, quoted_spans, spans, wording_of
from showonce.page import wording
from showonce.page.calling import Way, fit, hints, label_of
from showonce.page.finding import Query, find
from showonce.page.sections import is_field, shape, takes_text
from showonce.page.seeking import PATH
from showonce.page.snapshot import Node
from showonce.trace.asked import Asked
from showonce.values.ordinals import LAST, parse_count, parse_ordinal
from showonce.values.text import fold

_LARGEST_RECORD, _LARGEST_CARD = 150, 30
"""In nodes."""
_WAYS: tuple[Way, ...] = ("words", "colour", "hint")
_EVERY = re.compile(r"\b(?:all|every|each)\b", re.IGNORECASE)
_ANY = re.compile(r"""\b(?:an?|any|some)\s+["'“‘]?$""", re.IGNORECASE)
# Words that any sentence has, and any page.
_SMALL_WORDS = set("a an and as at by for from in is it me my of on or the to with you".split())


def _others_like(node: Node) -> list[Node]:
    around = node.parent and shape(node.parent)
    return [
        one
        for one in node.document.nodes
        if one is not node
        and (one.tag, one.role, one.classes[:1]) == (node.tag, node.role, node.classes[:1])
        and one.parent
        and (shape(one.parent) == around or (node.role and one.parent.tag != "body"))
    ]


def _records_around(node: Node, *, paged: bool = False) -> Iterator[Node]:
    """A list that is `paged`, or that a search has narrowed, may show just one record."""
    for outer in node.lineage():
        if outer.end - outer.index > _LARGEST_RECORD or outer.tag in ("body", "main", "form"):
            return
        siblings = outer.parent.children if outer.parent else []
        inside = {shape(one) for one in outer.children}
        repeated = any(
            one is not outer and shape(one) == shape(outer) and inside & {shape(c) for c in one.children}
            for one in siblings
        )
        is_alone = (
            paged and (outer.classes or "id" in outer.attrs) and outer.end - outer.index < _LARGEST_CARD
        )
        is_alone = is_alone and not any(takes_text(one) and one.seen for one in outer.subtree())
        if outer.children and (repeated or is_alone or outer.tag in ("tr", "article")):
            yield outer


def _key_of(demo: Demo, node: Node, *, paged: bool) -> tuple[Node, Node, Span] | None:
    """The record around the element that the sentence names, the element that shows its key, and where."""
    for record in _records_around(node, paged=paged):
        found = [
            (holder, span)
            for holder in record.subtree()
            if holder.own_text and holder.seen and fold(holder.text) not in _SMALL_WORDS
            and holder.role != "button" and not holder.holds(node)
            and ("@" in holder.text or not _is_in_every_record(holder, record))
            and not any(one.tag in ("ul", "ol") and not one.holds(node) and record.holds(one) for one in holder.ancestors())
            for span in occurrences(demo.sentence, holder.text)
            if demo.may_share(span) and not demo.is_echo(holder.parent.text if holder.parent else "")
        ]  # fmt: skip
        if found:
            holder, span = max(found, key=lambda pair: (pair[1].quoted, len(pair[1].text)))
            # A search marks what it has found.
            while holder.parent and holder.parent.text == holder.text and not (holder.block or holder.role):
                holder = holder.parent
            return record, holder, span
    return None


def _is_in_every_record(node: Node, record: Node) -> bool:
    others = [one for one in (record.parent.children if record.parent else ()) if shape(one) == shape(record)]
    words = label_of(node)
    return len(others) > 2 and all(any(label_of(one) == words for one in other.subtree()) for other in others)


def _path_to(demo: Demo, node: Node, span: Span) -> Span:
    """The span with the entries before it, as in `File > Export > PDF`."""
    start = span.start
    for outer in node.ancestors():
        if label := label_of(outer) if outer.tag == "li" or outer.role else "":
            pattern = rf"(?<!\w){re.escape(label)}{PATH.pattern}$"
            if before := re.search(pattern, demo.sentence[:start], re.IGNORECASE):
                start = before.start()
    return span._replace(start=start, text=demo.sentence[start : span.end])


def _called(demo: Demo, node: Node, key: Span | None) -> tuple[Span, Way] | None:
    found = []
    for span in spans(demo.sentence):
        if (
            demo.may_share(span)
            and not (key and span.overlaps(key))
            and (span.quoted or fold(span.text) not in _SMALL_WORDS)
        ):
            for at, way in enumerate(_WAYS):
                rank = fit(node, span.text, way, key=key.text if key else "")
                if rank is not None and (way != "hint" or span.quoted or not node.text):
                    found.append(((not span.quoted, at, rank, -span.start), span, way))
    return min(found)[1:] if found else None


def _is_a_choice(demo: Demo, move: Said, span: Span, way: Way) -> bool:
    """Whether another sentence would name another element here, as against a button that is always meant."""
    node = move.element
    has_rivals = any(label_of(one) != label_of(node) for one in _others_like(node))
    ends_a_form = any(one.verb in ("fill", "choose") for one in demo.moves[: demo.moves.index(move)])
    is_command = bool(wording.SAVES.fullmatch(span.text) or wording.LOOKS.fullmatch(span.text))
    if way == "colour" or not demo.is_free(span):
        return True
    if span.quoted:
        return not (ends_a_form and is_command)
    is_entry = node.role in ("menuitem", "treeitem", "option", "tab")
    # A sentence begins with its verb, which many a button bears too, or with a name from a list.
    is_verb = span.start == 0 and (bool(node.role) or next(_records_around(node), None) is None)
    return way == "words" and (is_entry or has_rivals) and not (is_command or is_verb)


def _is_a_control(node: Node, record: Node) -> bool:
    """As against the text or the background of a record, where any click is one on the record."""
    is_icon = not node.text and node.end - node.index <= 3
    is_link = node.tag == "a" or (node.clickable and not record.clickable)
    return (
        bool(node.role)
        or is_icon
        or is_link
        or node.tag == "li" != record.tag
        or _is_in_every_record(node, record)
    )


def _name(demo: Demo, move: Said) -> None:
    node = move.element
    called = _called(demo, node, None) if move.verb in ("click", "check", "drag") else None
    if called and called[1] == "words" and (path := _path_to(demo, node, called[0])) != called[0]:
        move.mentions["words"] = Mention(path, "name")
        return
    before = demo.moves[: demo.moves.index(move)]
    is_result = any(one.verb == "fill" and one.sure for one in before[-2:]) and appeared(
        node, before[-1].snapshot
    )
    paged = (
        move.verb == "click" and not turns_the_page(move) and (is_result or any(map(pager_on, demo.moves)))
    )
    keyed = _key_of(demo, node, paged=paged)
    if keyed and (move.verb != "click" or not (keyed[1].holds(node) or node.holds(keyed[1]))):
        called = _called(demo, node, keyed[2]) if move.verb in ("click", "check", "drag") else None
    if keyed and move.verb == "click" and not (called and called[0] != keyed[2]):
        record, holder, span = keyed
        if node.holds(holder) or not _is_a_control(node, record):
            move.node = holder
            move.mentions["words"] = Mention(span, "name")
            return
    if keyed and not (is_field(node) and fold(keyed[1].text) in fold(node.words) and move.verb != "fill"):
        if move.verb in ("click", "check") or keyed[0].tag == "tr" and not _labels(keyed[1], node):
            move.record, move.key = keyed[:2]
            move.mentions["key"] = Mention(keyed[2], "name")
    if called:
        span, move.goes_by = called
        move.mentions["words"] = Mention(span, "name", _is_a_choice(demo, move, *called))
        move.takes_any = bool(_ANY.search(demo.sentence[: span.start]))


def _labels(holder: Node, field: Node) -> bool:
    return holder.tag in ("th", "label") or fold(holder.text).strip(" :") == fold(field.words)


def _place(demo: Demo, span: Span, place: int) -> None:
    for at, move in reversed(list(enumerate(demo.moves))):
        named = move.sure.get("words")
        is_named = named and not any(
            named.span == one.span for other in demo.moves[:at] for one in other.sure.values()
        )
        is_bare_box = (move.verb == "check" or move.widget == "radios") and not move.sure
        if not (move.verb == "click" or is_bare_box) or is_named or "nth" in move.mentions:
            continue
        alike = find(move.snapshot, Query("click", "", None, in_its_list(move.element)))
        if move.element not in alike or len(alike) < 2:
            continue
        own = alike.index(move.element) + 1
        later_page = place > own and at > 0 and demo.moves[at - 1].verb == "click"
        if own == (len(alike) if place == LAST else place) or (
            later_page and (place - own) % len(alike) == 0
        ):
            move.mentions = {"nth": Mention(span, "ordinal")}
            move.record = move.key = None
            move.verb, move.values, move.widget = "click", [], None
            return


def _join_repeats(demo: Demo) -> None:
    """The same click in several records is one step, for all of them or for as many as the sentence says."""

    def same(move: Said) -> object:
        said = {role: mention.span for role, mention in move.mentions.items()}
        return said, None if "words" in said else (label_of(move.element), move.element.classes[:1])

    for first in list(demo.moves):
        if (
            first not in demo.moves
            or first.verb not in ("click", "check")
            or not first.sure.keys() & {"key", "words"}
        ):
            continue
        run = [first]
        for move in demo.moves[demo.moves.index(first) + 1 :]:
            if move.verb != first.verb or same(move) != same(first) or move.element.id == first.element.id:
                break
            run.append(move)
        counts = (
            span for span in spans(demo.sentence) if parse_count(span.text) == len(run) and not span.quoted
        )
        count = next(filter(demo.is_free, counts), None) if len(run) > 1 or first.record else None
        if count:
            first.mentions["take"] = Mention(count, "number")
        elif len(run) > 1 or _EVERY.search(demo.sentence) and (first.record or first.goes_by == "colour"):
            first.takes_all = True
        else:
            continue
        first.verb, first.values, first.widget = "click", [], None
        first.actions = [action for move in run for action in move.actions]
        demo.moves = [move for move in demo.moves if move not in run[1:]]


def as_kinds_of_field(demo: Demo) -> None:
    """`Click a "checkbox"` is about the element, whatever the click does to it."""
    for move in demo.moves:
        if move.verb == "check" or move.widget == "radios":
            named = (span for span in quoted_spans(demo.sentence) if fold(span.text) in hints(move.element))
            if any(fold(span.text) != fold(move.element.words) for span in named):
                move.verb, move.values, move.widget = "click", [], None


def find_clicks(demo: Demo) -> None:
    """From the last, since the clicks before it may only lead the way."""
    for move in reversed(demo.moves):
        if move.node is not None and move.verb != "pick" and not move.dismisses and move.widget != "boxes":
            _name(demo, move)
    for span in sorted(spans(demo.sentence), reverse=True):
        if (place := parse_ordinal(span.text, bare=False)) and demo.is_free(span):
            _place(demo, span, place)
    _join_repeats(demo)
    words = [span.text for span in spans(demo.sentence) if span.text.isalpha() and demo.is_free(span)]
    if word := next(filter(is_superlative, words), None):
        clicks = (move for move in reversed(demo.moves) if move.verb == "click" and not move.sure)
        for move in islice((move for move in clicks if by_rule(demo, move)), 1):
            move.superlative = word.lower()


def by_rule(demo: Demo, move: Said) -> Loop | None:
    """The loop that takes the move's record for having the most or the least of something."""
    values = {one.span: one for one in demo.mentions()}
    wording = re.sub(r"\{…\}", "…", wording_of(demo.sentence, dict.fromkeys(values, "…")))
    (part,) = fold_by_rules([move], Asked(wording, {}))
    if isinstance(part, Loop) and part.choice and part.choice.rule.by:
        return part
    move.path = None
    return None
