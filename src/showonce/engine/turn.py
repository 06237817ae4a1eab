"""One pass over a block of steps."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from showonce.engine.inputs import Inputs
from showonce.engine.items import Item
from showonce.engine.journal import Journal

Emit = Callable[[Mapping[str, str]], None]


@dataclass
class Turn:
    """One pass over a block of steps: a row, or an item of a loop."""

    inputs: Inputs
    journal: Journal
    emit: Emit
    item: Item | None = None
    picked: dict[str, str] = field(default_factory=dict)
    emitted: bool = False
    held_back: list[Mapping[str, str]] = field(default_factory=list)
    """Records of an inner loop that wait for the picks after it."""

    def end(self) -> None:
        for record in self.held_back or ([{}] if self.picked and not self.emitted else []):
            self.emit({**self.picked, **record})
