"""The steps of one episode, as a planner would have seen and said them."""

from showonce.agent.elements import Element, elements
from showonce.agent.examples import DONE, Example
from showonce.agent.phrases import phrase
from showonce.agent.summary import Clean, overview
from showonce.engine.stops import Failed
from showonce.page.snapshot import Node, Snapshot
from showonce.program import steps as s


def _element_at(node: Node, snapshot: Snapshot) -> Element | None:
    """A click may be aimed at the text inside a control, or at the wrapper around one."""
    by_node = {element.node.id: element for element in elements(snapshot)}
    around = (by_node[one.id] for one in node.lineage() if one.id in by_node)
    inside = [by_node[one.id] for one in node.subtree() if one.id in by_node]
    return inside[0] if len(inside) == 1 else next(around, None)


class Notebook:
    def __init__(self, instruction: str, *, page_tokens: int) -> None:
        self.examples: list[Example] = []
        self._instruction = instruction
        self._page_tokens = page_tokens

    @property
    def history(self) -> tuple[str, ...]:
        return tuple(example.next for example in self.examples)

    def note(self, snapshot: Snapshot, step: s.Step | None, node: Node | None, clean: Clean) -> None:
        """The page is as before the step, and no step is the end. Raises `Failed` if it cannot be learned."""
        if isinstance(step, s.Expect) or (node and _is_set(step, node)):
            return
        instruction = clean(self._instruction)
        page = overview(snapshot, instruction, tokens=self._page_tokens, clean=clean)
        element = _element_at(node, snapshot) if node else None
        references = tuple(reference for reference, shown in page.shown.items() if shown is element)
        sentence = phrase(step, element, snapshot) if step else DONE
        if node and node.secret and isinstance(step, s.Entering) and isinstance(step.value, str):
            raise Failed("A password would have come into the data. Give it as a secret.")
        if node and element is None:
            raise Failed(f'"{node.words[:60]}" is not among the elements that a planner is shown.')
        if sentence is None:
            raise Failed(f"A planner cannot learn to {step.verb if step else ''}.")
        if element and not references:
            raise Failed(f'"{element.label[:60]}" is not in the listing of its page. Raise --page-tokens.')
        self.examples.append(
            Example(instruction, self.history, page.text, clean(sentence), references, self._page_tokens)
        )


def _is_set(step: s.Step | None, node: Node) -> bool:
    return isinstance(step, s.Check) and node.checked is (step.value != "no")
