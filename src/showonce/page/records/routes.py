"""The way from a record to one of its elements: the candidates, and following one in another record."""

from collections.abc import Iterator, Sequence

from showonce.page.records.marks import classes_of, is_generated, is_stable, naming_attribute
from showonce.page.records.paths import Path, Step, descendants, line_to
from showonce.page.records.reading import sort_of, text_of
from showonce.page.snapshot import Node

# Each class of an element is tried as its name, up to this many.
TRIED_CLASSES = 5

_GENERIC_TAGS = ("div", "span", "p", "li", "td", "dd", "font")


def follow(path: Path, tops: Sequence[Node], like: str | None = None) -> list[Node]:
    """What the path reaches from `tops`. Unlike `select`, it heeds places among siblings."""
    groups: list[Sequence[Node]] = [tops]
    found: list[Node] = []
    for number, step in enumerate(path):
        if number:
            groups = [node.children if step.child else descendants(node) for node in found]
        elif not step.child:
            groups = [top.subtree() for top in tops]
        found = []
        for group in groups:
            matches = [node for node in group if step.matches(node)]
            found += _at_place(matches, step.place, like, path[number + 1 :]) if step.place else matches
    return list(dict.fromkeys(found)) if len(found) > 1 else found


def _at_place(matches: list[Node], place: tuple[int, int], like: str | None, rest: Path) -> list[Node]:
    """Only a full set of look-alikes can be counted. In any other, what they hold must decide."""
    nth, usual = place
    if len(matches) == usual and (like is None or _holds(matches[nth - 1], rest, like)):
        return [matches[nth - 1]]
    fitting = [match for match in matches if _holds(match, rest, like)]
    if len(matches) == usual:
        return fitting if len(fitting) == 1 else [matches[nth - 1]]
    if like is not None or (rest and len(fitting) == 1):
        return fitting if len(fitting) == 1 else fitting[:1] if nth == 1 else []
    # Nothing tells them apart. Optional parts tend to come last, so only the first is still safe.
    return matches[:1] if nth == 1 else []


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
    classes = sorted(classes_of(node), key=is_generated)[:TRIED_CLASSES]
    steps += [Step(node.tag, classes=(name,)) for name in classes]
    if len(classes) > 1:
        steps.append(Step(node.tag, classes=tuple(classes)))
    return steps


def routes(
    node: Node, tops: Sequence[Node], peers: Sequence[Sequence[Node]], *, once: bool
) -> Iterator[Path]:
    """Paths that may reach the element from `tops`, the shortest and most lasting first.

    `peers` are the tops of other records, which show the classes that are part of the template.
    """
    top = next(top for top in tops if top.holds(node))
    line = line_to(node, top.parent)
    exact = _exact(line, tops, peers)
    for start in reversed(range(len(line))):
        if len(tops) == 1 and line[start] is top and not start and len(line) > 1 and exact[0].tag == "*":
            break
        names = names_of(line[start], once=once)
        if line[start].tag not in _GENERIC_TAGS and not names and not once:
            names = [Step(line[start].tag)]
        for name in names:
            yield (name, *exact[start + 1 :])
            if len(line) - start > 1 and (exact[-1].named or node.tag not in _GENERIC_TAGS):
                yield name, exact[-1]._replace(child=False, place=None)
    yield exact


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
    if len(matches) == 1 and all(counts(step, group) <= 1 for group in groups):
        return step
    return step._replace(place=(matches.index(node) + 1, len(matches)))


def _varies(named: Step, loose: Step, siblings: Sequence[Node], groups: list[Sequence[Node]]) -> bool:
    """Whether every record has the same number of such elements, so that none can be another field."""
    usual = sum(map(loose.matches, siblings))
    return all(sum(map(loose.matches, group)) == usual for group in groups)
