"""The way from a record to one of its elements: the candidates, and following one in another record."""

from collections.abc import Callable, Iterator, Sequence

from showonce.page.records.alignment import Columns
from showonce.page.records.marks import classes_of, is_generated, is_stable, names_tone, naming_attribute
from showonce.page.records.paths import Path, Step, descendants, line_to, write
from showonce.page.records.reading import sort_of, text_of
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath

# Each class of an element is tried as its name, up to this many.
TRIED_CLASSES = 5
# A path gains a point for each record in which it finds one element. Finding two shows that it does not
# name the field, and costs more. Counting siblings only loses a tie.
AMBIGUOUS = 2.0
COUNTED = 0.5

_EMPHASIS = ("b", "strong", "em", "i", "u", "font", "mark")
# These say too little alone: on another page, a record's only link may be another link.
_GENERIC_TAGS = ("div", "span", "p", "li", "td", "dd", "font", "a", "img", "b", "i", "strong", "em")


def follow(
    path: Path,
    tops: Sequence[Node],
    like: str | None = None,
    columns: Callable[[Path], Columns] | None = None,
) -> list[Node]:
    """What the path reaches from `tops`. Unlike `select`, it heeds places among siblings.

    Only a full set of look-alikes can be counted. In any other, the list's `columns` decide, or else
    the sort of text that the element is `like`.
    """
    groups: list[Sequence[Node]] = [tops]
    found: list[Node] = []
    for number, step in enumerate(path):
        if number:
            groups = [node.children if step.child else descendants(node) for node in found]
        elif not step.child:
            groups = [top.subtree() for top in tops]
        found = []
        tag = step.tag
        for group in groups:
            matches = [node for node in group if (node.tag == tag or tag == "*") and step.matches(node)]
            if not matches and step.child and not step.place:
                matches = [node for node in _unwrapped(group, tag) if step.matches(node)]
            if step.place and matches:
                chosen = None
                if columns and len(matches) != step.place[1]:
                    chosen = columns(path[: number + 1]).choose(matches, step.place[0] - 1)
                matches = (
                    _at_place(matches, step.place, like, path[number + 1 :]) if chosen is None else chosen
                )
            found += matches
    return list(dict.fromkeys(found)) if len(found) > 1 else found


def _is_wrapper(node: Node, around: str) -> bool:
    """Editors and templates put emphasis around some values and not around others."""
    emphasis = node.tag in _EMPHASIS or (around == "a" and node.tag == "span" and "class" not in node.attrs)
    return emphasis and bool(node.children)


def _unwrapped(nodes: Sequence[Node], tag: str) -> Iterator[Node]:
    for node in nodes:
        if _is_wrapper(node, tag):
            yield from node.children
            yield from _unwrapped(node.children, tag)


def only(found: list[Node]) -> Node | None:
    """The one match, or the one that is shown."""
    if len(found) > 1:
        found = [node for node in found if node.visible] or found
    return found[0] if len(found) == 1 else None


def _at_place(matches: list[Node], place: tuple[int, int], like: str | None, rest: Path) -> list[Node]:
    nth, usual = place
    if len(matches) == usual and (like is None or _holds(matches[nth - 1], rest, like)):
        return [matches[nth - 1]]
    fitting = [match for match in matches if _holds(match, rest, like)]
    if len(matches) == usual:
        return fitting if len(fitting) == 1 else [matches[nth - 1]]
    if len(fitting) == 1 and (like is not None or rest):
        return fitting
    # Nothing tells them apart. Optional parts tend to come last, so only the first is still safe.
    return matches[:1] if nth == 1 and matches[0] in fitting else []


def _holds(node: Node, rest: Path, like: str | None) -> bool:
    ends = follow(rest, node.children) if rest else [node]
    return any(like is None or sort_of(text_of(end)) == like for end in ends)


def names_of(node: Node, *, once: bool) -> list[Step]:
    """Steps that name the element, the most lasting first. With `once`, its id may be one of them."""
    steps = []
    if once and is_stable(node.attrs.get("id", "")):
        steps.append(Step(node.tag, id=node.attrs["id"]))
    if node.tag in ("input", "select", "textarea") and is_stable(node.attrs.get("name", "")):
        steps.append(Step(node.tag, attribute=("name", node.attrs["name"])))
    attribute = naming_attribute(node)
    if attribute:
        steps.append(Step(node.tag, attribute=attribute))
    classes = sorted(classes_of(node), key=lambda name: (is_generated(name), names_tone(name)))[
        :TRIED_CLASSES
    ]
    steps += [Step(node.tag, classes=(name,)) for name in classes]
    if len(classes) > 1:
        steps.append(Step(node.tag, classes=tuple(classes)))
    if classes and not once and len(classes) == len(classes_of(node)):
        steps.append(Step(node.tag, classes=tuple(classes), bare=True))
    return steps


def best_route(
    node: Node, tops: Sequence[Node], peers: Sequence[Sequence[Node]], *, once: bool = False
) -> FieldPath:
    """The path that finds this element here, and one element in the most other records.

    `peers` are the tops of other records, which show the classes that are part of the template.
    """
    best: tuple[float, Path, str | None] | None = None
    for path in _routes(node, tops, peers, once=once):
        like = _like(path, node, tops)
        if follow(path, tops, like) != [node]:
            continue
        found = [follow(path, group, like) for group in peers]
        merit = sum(len(nodes) == 1 for nodes in found) - AMBIGUOUS * sum(len(nodes) > 1 for nodes in found)
        merit -= COUNTED * any(step.place for step in path)
        if best is None or merit > best[0]:
            best = merit, path, like
            if merit == len(peers):
                break
    assert best is not None, "the exact path always leads to the element"
    _, path, like = best
    if not any(is_generated(name) for step in path for name in step.classes):
        return FieldPath(at=write(path), like=like)
    plain = _by_tags(node, tops)
    return FieldPath(at=write(path), otherwise=write(plain), like=like or _like(plain, node, tops))


def _like(path: Path, node: Node, tops: Sequence[Node]) -> str | None:
    """The sort of the element's text, where a place is needed and the sort sets it apart."""
    if not any(step.place for step in path):
        return None
    sort = sort_of(text_of(node))
    rivals = follow(tuple(step._replace(place=None) for step in path), tops)
    return sort if sum(sort_of(text_of(rival)) == sort for rival in rivals) == 1 else None


def _by_tags(node: Node, tops: Sequence[Node]) -> Path:
    steps = []
    for inner in line_to(node, next(top for top in tops if top.holds(node)).parent):
        same = [sibling for sibling in tops if sibling.tag == inner.tag]
        steps.append(Step(inner.tag, child=True, place=(same.index(inner) + 1, len(same))))
        tops = inner.children
    return tuple(step._replace(place=None) if step.place == (1, 1) else step for step in steps)


def _routes(
    node: Node, tops: Sequence[Node], peers: Sequence[Sequence[Node]], *, once: bool
) -> Iterator[Path]:
    """Paths that may reach the element from `tops`, the shortest and most lasting first."""
    top = next(top for top in tops if top.holds(node))
    line = line_to(node, top.parent)
    exact = _exact(line, tops, peers)
    for start in reversed(range(len(line))):
        names = names_of(line[start], once=once)
        if line[start].tag not in _GENERIC_TAGS and not names and not once:
            names = [Step(line[start].tag)]
        for name in names:
            yield (name, *exact[start + 1 :])
            if len(line) - start > 1 and (exact[-1].named or node.tag not in ("div", "span")):
                yield name, exact[-1]._replace(child=False, place=None)
    yield exact
    kept = [step for step, inner in zip(exact[:-1], line, strict=False) if not _is_wrapper(inner, node.tag)]
    if len(kept) < len(exact) - 1:
        yield *kept, exact[-1]


def _exact(line: list[Node], tops: Sequence[Node], peers: Sequence[Sequence[Node]]) -> Path:
    """Child by child, each step as loose as its siblings allow."""
    steps = []
    groups: list[Sequence[Node]] = list(peers)
    siblings = tops
    for node in line:
        step = _among(node, siblings, groups)._replace(child=True)
        steps.append(step)
        groups = [found.children for group in groups for found in follow((step,), group)[:1]]
        siblings = node.children
    return tuple(steps)


def _among(node: Node, siblings: Sequence[Node], groups: list[Sequence[Node]]) -> Step:
    names = names_of(node, once=False)
    steps = [*names, Step(node.tag)] if names else [Step(node.tag, bare=True), Step(node.tag)]

    def counts(step: Step, group: Sequence[Node]) -> int:
        return sum(map(step.matches, group))

    def merit(step: Step) -> tuple[bool, bool, int]:
        usual = counts(step, siblings)
        theirs = [counts(step, group) for group in groups]
        # A looser step that finds more only by taking a neighbour shows up as finding two somewhere.
        return usual == 1 and max(theirs, default=1) <= 1, usual == 1, theirs.count(usual)

    named = max(steps[:-1], key=merit)
    # The tag alone is right where the classes hold data and no record has a second such element.
    step = (
        steps[-1]
        if merit(steps[-1]) > merit(named) and _varies(named, steps[-1], siblings, groups)
        else named
    )
    matches = [sibling for sibling in siblings if step.matches(sibling)]
    if not names and step.bare and len(matches) == 1 and node.tag not in ("div", "span", "p", "li"):
        # Badges are rarely links or headings, while a link may well gain a class.
        loose = steps[-1]
        if counts(loose, siblings) == 1 and all(counts(loose, group) <= 1 for group in groups):
            return loose
    if len(matches) == 1 and all(counts(step, group) <= 1 for group in groups):
        return step
    return step._replace(place=(matches.index(node) + 1, len(matches)))


def _varies(named: Step, loose: Step, siblings: Sequence[Node], groups: list[Sequence[Node]]) -> bool:
    """Whether every record has the same number of such elements, so that none can be another field."""
    usual = sum(map(loose.matches, siblings))
    return all(sum(map(loose.matches, group)) == usual for group in groups)
