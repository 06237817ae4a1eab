"""Snapshots of a Playwright page, for tests and benchmarks of the logic that reads them."""

import json

from showonce.browser.source import OBSERVING, script
from showonce.page.snapshot import Snapshot


async def snapshot_of(page):
    await page.evaluate(f"() => {{ {script(*OBSERVING)} }}")
    return Snapshot([json.loads(await page.evaluate("JSON.stringify(showonce.snapshot())"))])


async def nodes_at(page, snapshot, selectors):
    """The snapshot's node for the first match of each CSS selector, or None."""
    ids = await page.evaluate(
        "all => all.map(css => css && document.querySelector(css)).map(el => el ? showonce.idOf(el) : 0)",
        list(selectors),
    )
    return [snapshot.get(node_id) for node_id in ids]
