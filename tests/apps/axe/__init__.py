"""axe-core, unmodified, checking a page that is open in a browser."""

import shutil
from functools import cache
from pathlib import Path

from tests.apps.support.cache import cached
from tests.apps.support.process import run

MANIFESTS = [Path(__file__).with_name(name) for name in ("package.json", "package-lock.json")]
_RUN = """async options => (await axe.run(options)).violations
    .filter(rule => ["serious", "critical"].includes(rule.impact))
    .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html} ${node.failureSummary}`))"""


def _install(folder):
    for manifest in MANIFESTS:
        shutil.copy(manifest, folder)
    run([shutil.which("npm") or "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder)


@cache
def _source():
    folder = cached("axe", _install, files=MANIFESTS)
    return (folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


async def serious_findings(page):
    """What axe rates as serious or critical, in the light and in the dark."""
    if not await page.evaluate("'axe' in globalThis"):
        await page.evaluate(f"() => {{{_source()}\n}}")
    await page.emulate_media(color_scheme="dark")
    found = await page.evaluate(_RUN, {"resultTypes": ["violations"], "runOnly": ["color-contrast"]})
    await page.emulate_media(color_scheme="light")
    return found + await page.evaluate(_RUN, {"resultTypes": ["violations"]})
