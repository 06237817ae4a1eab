"""The check of a basket before its one checkout."""

import re
from collections import Counter
from collections.abc import Sequence

from showonce.engine.finder import Finder
from showonce.engine.patience import STILL_S
from showonce.engine.stops import Failed
from showonce.page.options.model import is_built
from showonce.page.snapshot import Node, Snapshot
from showonce.program import steps as s
from showonce.program.targets import Target
from showonce.values.text import fold

_COUNT = re.compile(r"(?<![\w.,$€£])x?([2-9]|\d\d)x?(?![\w.,])", re.IGNORECASE)
_MOST_LEVELS = 4


def holds(text: str, item: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(fold(item))}(?!\w)", fold(text)))


def _counts_several(name: Node, names: Sequence[Node]) -> bool:
    """Equal lines are often merged into one with a quantity."""
    around = list(name.lineage())[: _MOST_LEVELS + 1]
    line = [outer for outer in around if sum(map(outer.holds, names)) == 1][-1]
    return any(_COUNT.search(node.value or node.own_text) for node in line.subtree() if node.visible)


def difference(items: Sequence[str], snapshot: Snapshot, build: Target, *, alone: bool) -> str:
    """How the basket differs from these items. `alone` says that nothing else is built like its lines."""
    names = [node for node in snapshot.nodes if node.seen and node.text and is_built(node, build)]
    wanted = Counter(items)
    lines: dict[str, list[Node]] = {item: [] for item in wanted}
    for node in names:
        # "Burger" is also in "Burger deluxe".
        item = max((item for item in wanted if holds(node.text, item)), key=len, default=None)
        if item is not None:
            lines[item].append(node)
        elif alone:
            return f'has "{node.text[:60]}", which no row added'
    for item, count in wanted.items():
        found = lines[item]
        if not found:
            return f'lacks "{item}"'
        if len(found) > count or (len(found) < count and not any(_counts_several(n, names) for n in found)):
            return f'has {len(found)} of "{item}", and the rows added {count}'
    return ""


async def verify_basket(step: s.VerifyBasket, items: Sequence[str], build: Target, finder: Finder) -> None:
    patience = finder.patience()
    while wrong := difference(items, await finder.look(), build, alone=step.only):
        if patience.quiet_for(STILL_S):
            finder.check_sign_in(finder.snapshot, quiet=True)
            raise Failed(f"The basket {wrong}, so it was not checked out. Look at it with --watch.")
        await patience.wait()
