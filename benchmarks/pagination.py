"""Is the pager right on real pages?

Run from the repository root: python -m benchmarks.pagination [DATA_FOLDER]
"""

import asyncio
import json
import sys
from pathlib import Path

from showonce.browser.launch import browsers
from showonce.page.pager import find_pager
from tests.support.snapshots import nodes_at, snapshot_of

DATA = Path(__file__).parent.parent / "../shared/data/pagination"


def is_right(entry, pager, labelled):
    """A labelled next link must be the one found.

    The labels do not tell a last page from a pager of numbers alone. There, no pager is right, and so is
    one of the labelled numbers; `report` lists both for checking.
    """
    if pager is None:
        return entry["kind"] != "next"
    accepted = labelled["next" if entry["kind"] == "next" else "numbered"]
    return any(node and (node.holds(pager.node) or pager.node.holds(node)) for node in accepted)


def report(pages):
    right = 0
    for entry, snapshot, labelled in pages:
        pager = find_pager(snapshot)
        good = is_right(entry, pager, labelled)
        right += good
        if not good or entry["kind"] == "pager_without_next":
            found = f"{pager.kind} {pager.node.words!r}" if pager else "none"
            print(f"{'ok' if good else 'WRONG'} {entry['id']} ({entry['kind']}): {found}")
    print(f"pager right on {right} of {len(pages)} pages ({right / len(pages):.1%})")


async def main(folder):
    pages = []
    async with browsers(headless=True) as source:
        page = await (await source.get()).new_page()
        for entry in json.loads((folder / "truth.json").read_text(encoding="utf-8")):
            await page.goto((folder / entry["page"]).resolve().as_uri())
            snapshot = await snapshot_of(page)
            labelled = {
                kind: await nodes_at(page, snapshot, [link["css"] for link in entry[kind]])
                for kind in ("next", "numbered")
            }
            pages.append((entry, snapshot, labelled))
    report(pages)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if len(sys.argv) > 1 else DATA))
