"""Sorting demonstrations into ways: those that do the same thing, in whatever words.

1. A word that was not sure to be a parameter is one if another sentence has another word in its place.
2. Sentences with the same wording are one way, and so are those whose moves are the same, apart from
   values that only one of them gives.
3. A parameter is named after its field or element, alike in all the demonstrations of a way.
4. The moves of a way are lined up into steps.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count, permutations

from showonce.learn.gestures.elements import vanished
from showonce.learn.instructed.detours import opens, turns_the_page
from showonce.learn.instructed.looks import caption_of, is_label, title_of
from showonce.learn.instructed.model import Demo, Mention, Role, Said
from showonce.learn.instructed.records import SMALL_WORDS
from showonce.learn.moves import ENTERING
from showonce.meaning.sentences import Span, read, wording_of
from showonce.page.groups import group_name, group_of
from showonce.page.records import describe_value
from showonce.program.instructions import ACTION, Instruction
from showonce.program.template import CHOICE, TODAY
from showonce.values.spoken import split_spoken
from showonce.values.text import fold

_NAMES: dict[Role, str] = {"nth": "Position", "take": "Count", "end": "Ending", "field": "Field"}
_THINGS = {"button": "button", "link": "link", "tab": "tab", "menuitem": "entry"}
_VAGUE = ("search", "link", "a", "td", "div", "span")
_LONGEST_NAME = 30


def _read_like(model: Demo, mentions: Sequence[Mention], other: Demo) -> dict[Span, Span] | None:
    """For each of these parameters of the model's sentence, what stands in its place in the other's."""
    names = {span: f"p{span.start}" for span in (one.span for one in mentions)}
    found = read(other.sentence, Instruction(says=wording_of(model.sentence, names)))
    return None if found is None else {span: found[name] for span, name in names.items()}


def confirm_by_variation(demos: Sequence[Demo]) -> None:
    for ours, theirs in permutations(demos, 2):
        for mention in (one for move in ours.moves for one in move.mentions.values() if not one.sure):
            places = (
                _read_like(ours, [*ours.mentions(), mention], theirs) if ours.is_free(mention.span) else None
            )
            if places is None:
                continue
            place = places[mention.span]
            differs = fold(place.text) != fold(mention.span.text)
            for other in (one for move in theirs.moves for one in move.mentions.values()):
                if other.span[:2] == place[:2] and (other.sure or differs):
                    mention.sure = other.sure = True


def _same_wording(model: Demo, other: Demo) -> dict[tuple[int, int], Span] | None:
    """The model's parameter for each of the other's."""
    places = _read_like(model, list(model.mentions()), other)
    if places is None or {span[:2] for span in places.values()} != {one.span[:2] for one in other.mentions()}:
        return None
    return {theirs[:2]: ours for ours, theirs in places.items()}


def identity(demo: Demo, move: Said) -> tuple[object, ...]:
    if move.node is None:
        return move.verb, move.value
    if move.superlative:
        return move.verb, move.superlative
    if move.verb == "pick":
        return move.verb, None if move.sure else describe_value(move.element)
    node, roles = move.element, sorted(move.sure.keys() - {"end"})
    words = group_name(group_of(node)) if move.widget in ("radios", "boxes") else node.words
    own = fold(words) if is_label(demo, words) else fold(caption_of(node)) or title_of(node)
    return move.verb, *roles, move.takes_all, node.tag if {"words", "nth"} & set(roles) else own, _style(move)


def _style(move: Said) -> str:
    """The constant that it enters, or the letter case that it gives the sentence's value."""
    if move.verb not in ENTERING or move.carried or move.element.secret:
        return ""
    if "value" not in move.sure:
        return move.value
    said = move.sure["value"].text
    return (
        ""
        if move.verb != "fill" or said == move.value
        else {said.upper(): "upper", said.lower(): "lower"}.get(move.value, "")
    )


def _is_optional(move: Said) -> bool:
    return move.verb in ENTERING and "value" in move.sure


def _do_the_same(first: Demo, second: Demo) -> bool:
    ours, theirs = (
        [identity(demo, move) for move in demo.moves if not (_is_optional(move) or move.dismisses)]
        for demo in (first, second)
    )
    given = [{identity(demo, move) for move in demo.moves if _is_optional(move)} for demo in (first, second)]
    return ours == theirs and bool(given[0] & given[1] or not (given[0] or given[1]))


def _name_for(demo: Demo, move: Said, role: Role) -> str:
    node = move.key if role == "key" and move.key else move.element
    words = group_name(group_of(node)) if move.widget in ("radios", "boxes") else node.words
    words = node.attrs.get("placeholder", "") if len(words.split()) > 3 else words
    by_label = role == "value" and is_label(demo, words) and len(words) <= _LONGEST_NAME
    fallback = "colour" if move.goes_by == "colour" and role == "words" else title_of(node)
    if role == "words" and move.goes_by != "colour":
        fallback = _THINGS.get(node.role, "item" if move.goes_by == "hint" or node.role else title_of(node))
    if len(fallback) < 3 and role == "value":
        fallback = move.mentions[role].kind
    name = _NAMES.get(role) or (words if by_label else "options" if move.widget == "boxes" else fallback)
    # "Invoice 7" says more about what the 7 is than the search box does.
    noun = re.search(r"\s([a-z]{4,}?)s? $", demo.sentence[: move.mentions[role].span.start])
    if noun and fold(name) in _VAGUE and noun[1] not in SMALL_WORDS and not noun[1].endswith("ed"):
        name = noun[1]
    name = " ".join(re.findall(r"[^\W_]+", name)) or "value"
    return name[0].upper() + name[1:]


def _name(way: Sequence[Demo]) -> None:
    names: dict[object, str] = {}
    for at, demo in enumerate(way):
        model, places = next(
            ((one, found) for one in way[:at] if (found := _same_wording(one, demo)) is not None), (demo, {})
        )
        known = {one.span: one.name for one in model.mentions()}
        own: dict[tuple[int, int], str] = {theirs: known[ours] for theirs, ours in places.items()}
        seen: Counter[object] = Counter()
        for move in demo.moves:
            for role, mention in move.sure.items():
                seen[identity(demo, move), role] += 1
                key = identity(demo, move), role, seen[identity(demo, move), role]
                if mention.span[:2] not in own:
                    taken = {*map(fold, (*names.values(), *own.values())), ACTION, TODAY, CHOICE}
                    base = _name_for(demo, move, role)
                    free = (
                        name for n in count(1) if fold(name := base if n == 1 else f"{base} {n}") not in taken
                    )
                    earlier = names.get(key)
                    own[mention.span[:2]] = earlier if earlier and earlier not in own.values() else next(free)
                mention.name = own[mention.span[:2]]
                names.setdefault(key, mention.name)


def sort_into_ways(demos: Sequence[Demo]) -> list[list[Demo]]:
    confirm_by_variation(demos)
    ways: list[list[Demo]] = []
    for demo in demos:
        worded = (way for way in ways if any(_same_wording(one, demo) is not None for one in way))
        alike = (way for way in ways if any(_do_the_same(one, demo) for one in way))
        if way := next(worded, None) or next(alike, None):
            way.append(demo)
        else:
            ways.append([demo])
    for way in ways:
        _name(way)
    return [way for way in ways if not all(_is_covered(demo, ways) for demo in way)]


def _is_covered(demo: Demo, ways: Sequence[Sequence[Demo]]) -> bool:
    """Whether it only shows a list that is empty, or too short to be known for one of synonyms."""
    for other in (one for way in ways for one in way if not any(demo.mentions()) and any(one.mentions())):
        lists = [move for move in other.moves if "value" in move.sure and move.sure["value"].kind == "list"]
        found = read(demo.sentence, other.instruction()) if len(lists) == 1 else None
        if found and len(found) == 1:
            count = len(split_spoken(next(iter(found.values())).text))
            if len(demo.moves) == len(other.moves) - 1 + count and (
                not count or lists[0].fits == "by meaning"
            ):
                return True
    return False


def _by_parameters(demo: Demo) -> Iterator[tuple[object, Said]]:
    seen: Counter[object] = Counter()
    for move in demo.moves:
        if said := tuple(sorted((role, one.name) for role, one in move.sure.items() if role != "end")):
            key = move.verb in ENTERING, said
            seen[key] += 1
            yield (key, seen[key]), move


def _set_aside(demo: Demo, move: Said) -> None:
    """A click that other demonstrations did without."""
    if move.verb != "click" or move is demo.moves[-1] or move.last.writes:
        return
    later = demo.moves[demo.moves.index(move) + 1]
    if later.sure.keys() & {"words", "key", "nth"} and (opens(move) or turns_the_page(move)):
        later.paged |= turns_the_page(move)
        later.opened = later.opened or (move.element if opens(move) else None)
        demo.moves.remove(move)
    elif vanished(move.element, move.last) and not move.loads_page:
        move.dismisses = True


def line_up(way: Sequence[Demo]) -> list[list[tuple[Demo, Said]]]:
    """For each step, the move of each demonstration that has it."""

    def fixed(demo: Demo) -> list[Said]:
        return [move for move in demo.moves if not (move.sure or move.dismisses)]

    steps: dict[object, list[tuple[Demo, Said]]] = {}
    shortest = min(way, key=lambda demo: len(fixed(demo)))
    model = fixed(shortest)
    for demo in way:
        own = fixed(demo)
        sides = [identity(shortest, move) for move in model], [identity(demo, move) for move in own]
        for _, a, b, c, d in SequenceMatcher(None, *sides, autojunk=False).get_opcodes():
            # What ends a stretch is the likeliest to be the same step, such as a button with other words.
            pairs = zip(reversed(model[a:b]), reversed(own[c:d]), strict=False)
            same = {move: like for like, move in pairs if like.verb == move.verb}
            for move in own[c:d]:
                if move not in same:
                    _set_aside(demo, move)
                steps.setdefault(same.get(move, move), []).append((demo, move))
        for key, move in _by_parameters(demo):
            steps.setdefault(key, []).append((demo, move))
    return list(steps.values())
