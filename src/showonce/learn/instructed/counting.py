"""Which of several elements the sentence means: by its place, by how many, or by most or least."""

import re

from showonce.learn.instructed.looks import in_its_list
from showonce.learn.instructed.model import Demo, Mention, Said
from showonce.learn.loops import Loop
from showonce.learn.questions import fold_by_rules
from showonce.learn.questions.wording import is_superlative
from showonce.meaning.sentences import Span, spans, wording_of
from showonce.page.calling import label_of
from showonce.page.finding import Query, find
from showonce.page.sections import shape
from showonce.trace.asked import Asked
from showonce.values.ordinals import LAST, parse_count, parse_ordinal

_EVERY = re.compile(r"\b(?:all|every|each)\b", re.IGNORECASE)


def _is_every_one(demo: Demo, run: list[Said]) -> bool:
    first = run[0]
    if _EVERY.search(demo.sentence):
        return bool(len(run) > 1 or first.record or first.goes_by == "colour")
    key = first.key or first.element
    return (
        1
        < len(run)
        == sum((shape(one), one.words) == (shape(key), key.words) for one in first.snapshot.nodes)
    )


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
        elif _is_every_one(demo, run):
            first.takes_all = True
        else:
            continue
        first.verb, first.values, first.widget = "click", [], None
        first.actions = [action for move in run for action in move.actions]
        demo.moves = [move for move in demo.moves if move not in run[1:]]


def by_rule(demo: Demo, move: Said) -> Loop | None:
    """The loop that takes the move's record for having the most or the least of something."""
    wording = wording_of(demo.sentence, {one.span: "…" for one in demo.mentions()}).replace("{…}", "…")
    (part,) = fold_by_rules([move], Asked(wording, {}))
    if isinstance(part, Loop) and part.choice and part.choice.rule.by:
        return part
    move.path = None
    return None


def find_counts(demo: Demo) -> None:
    for span in sorted(spans(demo.sentence), reverse=True):
        if (place := parse_ordinal(span.text, bare=False)) and demo.is_free(span):
            _place(demo, span, place)
    _join_repeats(demo)
    words = [span.text for span in spans(demo.sentence) if span.text.isalpha() and demo.is_free(span)]
    if word := next(filter(is_superlative, words), None):
        clicks = (move for move in reversed(demo.moves) if move.verb == "click" and not move.sure)
        if ruled := next((move for move in clicks if by_rule(demo, move)), None):
            ruled.superlative = word.lower()
