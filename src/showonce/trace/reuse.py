"""While only the values of fields change, `record.js` sends those instead of the whole page again."""

from showonce.page.snapshot import RawDocument, Snapshot

# Only the pages that are open can be referred to, and those are the newest.
_MOST_KEPT = 50


class Snapshots:
    def __init__(self) -> None:
        self._last: dict[int, RawDocument] = {}

    def of(self, sent: RawDocument) -> Snapshot:
        """The snapshot that a page has sent, whole or as changes to its last one."""
        last = self._last.pop(sent["id"], None)
        if (changed := sent.pop("changed", None)) is not None:
            sent["nodes"] = list(last["nodes"]) if last else []
            for index, node in changed if last else ():
                sent["nodes"][index] = node
        self._last[sent["id"]] = sent
        if len(self._last) > _MOST_KEPT:
            del self._last[next(iter(self._last))]
        return Snapshot([sent])
