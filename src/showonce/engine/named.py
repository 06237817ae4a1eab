"""From a parameter's words to the page's own, for a tab, link, heading, option or labelled value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from showonce.engine.finder import Finder
from showonce.engine.findings import Findings, Source, Unsure, parameter_in
from showonce.engine.inputs import Inputs
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.rules import Ruling
from showonce.engine.shelf import Shelf
from showonce.engine.turn import Turn
from showonce.meaning.names import Names
from showonce.page.records import Record
from showonce.page.records.calling import heading_names
from showonce.page.records.catalogue import stem
from showonce.page.records.particulars import Detail, details_beside
from showonce.page.snapshot import Node, Snapshot
from showonce.page.states import is_busy
from showonce.program import steps as s
from showonce.program.lists import FieldPath
from showonce.program.model import Program
from showonce.program.question import Parameter, Question
from showonce.program.targets import Target
from showonce.program.template import slots
from showonce.values.text import fold


def is_heading(node: Node) -> bool:
    """Whether it lies in the heading of a column. That of a row stands among ordinary cells."""
    cell = next((up for up in node.lineage() if up.tag == "th" or up.role == "columnheader"), None)
    if cell is None or cell.parent is None:
        return False
    return not any(other.tag == "td" and other.text for other in cell.parent.children)


def _build(node: Node) -> tuple[str, ...]:
    return tuple(up.tag for up in node.lineage())


def kin_of(nodes: Sequence[Node]) -> list[Node]:
    """The controls that stand with these: the other tabs of their bar, or headings of their table."""
    builds = set(map(_build, nodes))
    for around in nodes[0].ancestors():
        if all(map(around.holds, nodes)):
            alike = [n for n in around.subtree() if n.tag == nodes[0].tag and n.visible and n.words]
            if len(alike := [node for node in alike if _build(node) in builds]) > 1:
                return alike
    return list(nodes)


def _controls(snapshot: Snapshot, target: Target, parameter: Parameter) -> list[Node]:
    """Those among which the teacher chose, if some are still there. Else all of that kind."""
    alike = [
        node
        for node in snapshot.nodes
        if node.visible
        and (node.role == target.role if target.role else node.tag == target.tag)
        and set(target.classes) <= set(node.classes)
        and node.words
    ]
    known = {fold(name) for names in parameter.names() for name in names}
    groups: dict[tuple[str, ...], list[Node]] = {}
    for node in alike:
        if not known.isdisjoint(map(fold, heading_names(node))):
            groups.setdefault(_build(node), []).append(node)
    return kin_of(max(groups.values(), key=len)) if groups else alike


async def in_page_words(
    program: Program, finder: Finder, findings: Findings, steps: Sequence[s.Step], turn: Turn
) -> Turn:
    """The turn for these steps, with each parameter that names a control spelled as the page spells it."""
    parameters = program.question.parameters if program.question else {}
    spelled = {}
    for step in steps:
        if not isinstance(step, s.Click | s.Choose):
            continue
        target = program.target_of(step)
        template = step.words if isinstance(step, s.Click) else step.value
        name = parameter_in(template) if isinstance(template, str) else None
        if name not in parameters or not target.tag or slots(str(template))[0].filters:
            continue
        said = turn.inputs.cell(name)
        if isinstance(step, s.Click):
            spelled[name] = await _control(finder, findings, step, target, parameters[name], said)
        elif target.widget == "select" and target.by == "label" and not step.codes and step is steps[0]:
            # A later select of the same form may get its options from an earlier choice.
            labels = [option.label for option in (await finder.node(finder.fixed_query(step))).options]
            names = Names(labels, headings=parameters[name].kind == "field")
            spelled[name] = labels[findings.resolve(str(template), said, names, what="option")[0]]
    return replace(turn, inputs=turn.inputs.plus(spelled)) if spelled else turn


async def _control(
    finder: Finder, findings: Findings, step: s.Click, target: Target, parameter: Parameter, said: str
) -> str:
    patience = finder.patience()
    while True:
        finder.surface.use_window(target.window)
        snapshot = await finder.look()
        nodes = _controls(snapshot, target, parameter)
        headings = parameter.kind == "field" or (bool(nodes) and all(map(is_heading, nodes)))
        names = Names(list(map(heading_names, nodes)), headings=headings)
        try:
            return nodes[findings.resolve(step.words, said, names, what=target.role or "choice")[0]].words
        except Unsure:
            finder.check_sign_in(snapshot, quiet=patience.quiet_for(CALM_S))
            if patience.over or (patience.quiet_for(STILL_S) and not is_busy(snapshot)):
                raise
        await patience.wait()


@dataclass
class Naming:
    """Finds the field that a pick's parameter names."""

    inputs: Inputs
    findings: Findings
    ruling: Ruling | None
    question: Question | None

    def read(
        self, template: str, target: Target, snapshot: Snapshot, record: Record | None
    ) -> tuple[Node | None, str]:
        """No element, if this record or page lacks a field that others have."""
        if target.anywhere:
            detail = self._detail(template, target, snapshot)
            return (detail.node, detail.text) if detail else (None, "")
        if record is None:
            return None, ""
        ruling = self.ruling or Ruling(Shelf(record.listing.records), {}, self.inputs, self.findings)
        field = ruling.field(template)
        node = field.node(record)
        return node, field.text(node)

    def _detail(self, template: str, target: Target, snapshot: Snapshot) -> Detail | None:
        name, said = parameter_in(template), self.inputs.render(template)
        parameter = self.question.parameters.get(name or "") if self.question else None
        details = details_beside(snapshot, target.path or FieldPath())
        present = {stem(one) for detail in details for one in detail.names}
        absent = [
            one for one in (parameter.names() if parameter else ()) if present.isdisjoint(map(stem, one))
        ]
        names = Names([*(detail.names for detail in details), *absent], headings=True)
        places = self.findings.resolve(template, said, names, what="field")
        found = [details[at] for at in places if at < len(details)]
        if len({detail.text for detail in found}) > 1:
            raise Unsure(f'More than one value is called "{said}".', parameter=name, ambiguous=True)
        return found[0] if found else None

    def note(self, snapshot: Snapshot, nodes: Sequence[Node]) -> None:
        """Keep where a question's answer was read."""
        sources = self.findings.sources
        if self.question is None:
            return
        if self.ruling is None:
            sources.append(Source(snapshot.url, {}))
        sources[-1].url = snapshot.url
        sources[-1].nodes += nodes
