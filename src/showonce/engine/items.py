"""The items of a list, and what tells one from another."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from showonce.page.records import Record, field_text
from showonce.page.snapshot import Snapshot
from showonce.program.lists import ListShape


@dataclass(frozen=True)
class Item:
    key: str
    record: Record
    snapshot: Snapshot
    """The page on which it was met."""
    locate: Callable[[Snapshot], Record | None]

    def __call__(self, snapshot: Snapshot) -> Record | None:
        """Its record in any view of the list."""
        return self.record if snapshot is self.snapshot else self.locate(snapshot)


def name_of(record: Record, shape: ListShape) -> str:
    """What a record is called, also after it has been worked on. Equal records share a name."""
    if shape.named_by:
        return " | ".join(field_text(record, path) for path in shape.named_by)
    return record.key


def keys_of(names: Sequence[str], gone: Counter[str] | None = None) -> list[str]:
    """Each name with its occurrence. `gone` counts the earlier namesakes that have left the list."""
    counts = Counter(gone)
    keys = []
    for name in names:
        counts[name] += 1
        keys.append(f"{name}#{counts[name]}")
    return keys


def ledger_key(list_name: str, key: str) -> str:
    return f"{list_name}/{key}"
