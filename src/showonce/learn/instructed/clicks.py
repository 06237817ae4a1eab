"""Which words of the sentence say what was clicked: its name and its record."""

import re

from showonce.learn.instructed.model import Demo, Mention, Said
from showonce.learn.instructed.records import SMALL_WORDS, is_a_control, keyed_record, records_around
from showonce.meaning.sentences import Span, quoted_spans, spans
from showonce.page import wording
from showonce.page.calling import Way, fit, hints, label_of
from showonce.page.sections import shape
from showonce.page.seeking import PATH
from showonce.page.snapshot import Node
from showonce.values.text import fold

_WAYS: tuple[Way, ...] = ("words", "colour", "hint")
_ANY = re.compile(r"""\b(?:an?|any|some)\s+["'“‘]?$""", re.IGNORECASE)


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
            and (span.quoted or fold(span.text) not in SMALL_WORDS)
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
    # In "mark invoice 7 as paid", the link Invoices only leads to where the job is done.
    leads_there = (
        node.role == "link" and "?" not in node.attrs.get("href", "?") and move is not demo.moves[-1]
    )
    if leads_there and span.text != label_of(node) and " " not in span.text and any(demo.mentions()):
        return False
    is_entry = node.role in ("menuitem", "treeitem", "option", "tab")
    # A sentence begins with its verb, which many a button bears too, or with a name from a list.
    is_verb = span.start == 0 and (bool(node.role) or next(records_around(node), None) is None)
    return way == "words" and (is_entry or has_rivals) and not (is_command or is_verb)


def _name(demo: Demo, move: Said) -> None:
    node = move.element
    has_a_name = move.verb in ("click", "check", "drag")
    called = _called(demo, node, None) if has_a_name else None
    if called and called[1] == "words" and (path := _path_to(demo, node, called[0])) != called[0]:
        move.mentions["words"] = Mention(path, "name")
        return
    if keyed := keyed_record(demo, move):
        called = _called(demo, node, keyed.span) if has_a_name else None
        if (
            move.verb == "click"
            and not called
            and (node.holds(keyed.key) or not is_a_control(node, keyed.record))
        ):
            move.node, move.mentions["words"] = keyed.key, Mention(keyed.span, "name")
            return
        move.record, move.key, move.mentions["key"] = keyed.record, keyed.key, Mention(keyed.span, "name")
    if called:
        span, move.goes_by = called
        move.mentions["words"] = Mention(span, "name", _is_a_choice(demo, move, *called))
        move.takes_any = bool(_ANY.search(demo.sentence[: span.start]))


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
