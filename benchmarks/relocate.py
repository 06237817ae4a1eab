"""How often healing finds an element again on a later version of its page.

    python benchmarks/relocate.py [--misses] [DATA]

DATA is the `relocate` data set, which may not be redistributed and so is not part of this repository.
Only the labelled element is right, not one around or inside it; so is refusing an element that is gone.
Exits with 1 if the pages miss the target.
"""

import argparse
import asyncio
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from showonce.browser.launch import browsers  # noqa: E402
from showonce.page.fingerprints import take_fingerprint  # noqa: E402
from showonce.page.healing import heal  # noqa: E402
from showonce.page.snapshot import Node, Snapshot  # noqa: E402
from showonce.values.text import fold, squash  # noqa: E402
from tests.support.snapshots import nodes_at, snapshot_of  # noqa: E402

LEAST_RIGHT, MOST_WRONG = 0.95, 0.01
# Chosen before any rule was written. Their misses are never listed, so that they stay fit to test on.
HELD_OUT_PAGES = {"apple", "foodnetwork", "homedepot"}
HELD_OUT_SIMILO = {
    "adobe",
    "apple",
    "dropbox",
    "espn",
    "force",
    "indeed",
    "nytimes",
    "okta",
    "walmart",
    "yahoo",
}


class Case(NamedTuple):
    site: str
    held_out: bool
    old: Node
    page: Snapshot
    new: Node | None
    """None if the element is gone."""


Finder = Callable[[Case], Node | None]


def by_healing(case: Case) -> Node | None:
    return heal(case.page, take_fingerprint(case.old)).winner


def by_strict_healing(case: Case) -> Node | None:
    return heal(case.page, take_fingerprint(case.old), strict=True).winner


def by_exact_name(case: Case) -> Node | None:
    """The one element with the same role and words; for an element without a role, the same tag."""
    old = case.old
    found = [
        node
        for node in case.page.nodes
        if (node.role or node.tag) == (old.role or old.tag)
        and (node.visible or not old.visible)
        and old.words
        and fold(node.words) == fold(old.words)
    ]
    return found[0] if len(found) == 1 else None


async def page_cases(data: Path) -> list[Case]:
    cases = []
    async with browsers(headless=True) as source:
        page = await (await source.get()).new_page()
        for entry in json.loads((data / "truth.json").read_text(encoding="utf-8")):
            sides = []
            for side in ("old", "new"):
                await page.goto((data / entry[f"{side}_page"]).resolve().as_uri())
                snapshot = await snapshot_of(page)
                selectors = [pair[side] and pair[side]["css"] for pair in entry["pairs"]]
                nodes = await nodes_at(page, snapshot, selectors)
                if lost := [css for css, node in zip(selectors, nodes, strict=True) if css and not node]:
                    sys.exit(f"{entry['id']}: the {side} snapshot lacks {lost[0]}")
                sides.append(nodes)
            site = entry["site"]
            cases += [
                Case(site, site in HELD_OUT_PAGES, old, snapshot, new)
                for old, new in zip(*sides, strict=True)
            ]
    return cases


def similo_node(element: dict[str, str]) -> tuple[dict[str, str], list[int] | None, dict[str, str] | None]:
    """The attributes, box and control of a snapshot's node, from Similo's properties."""
    tag, kind = element["tag"].lower(), element.get("type", "text")
    keys = ("id", "class", "name", "type", "href", "title", "placeholder", "alt")
    attrs = {key: element[key] for key in keys if key in element}
    box = [int(element[key]) for key in ("x", "y", "width", "height")] if "x" in element else None
    inputs = {
        "submit": "button",
        "button": "button",
        "image": "button",
        "checkbox": "checkbox",
        "radio": "radio",
    }
    roles = {"a": "link", "button": "button", "select": "combobox", "textarea": "textbox", "img": "img"}
    role = inputs.get(kind, "textbox") if tag == "input" else roles.get(tag)
    labels = (
        ("placeholder", "title") if role in ("textbox", "combobox") else ("text", "value", "alt", "title")
    )
    name = next((squash(element[key]) for key in labels if element.get(key)), "")
    return attrs, box, {"role": role, "name": name} if role else None


def similo_page(elements: list[dict[str, str]]) -> tuple[Snapshot, dict[str, Node]]:
    """A snapshot with the tree that the XPaths imply, and its nodes by XPath.

    The data gives no order between siblings of different tags, so they keep the order of the list.
    """
    listed = {element["xpath"]: element for element in elements}
    children: dict[str, dict[str, None]] = {}
    for xpath in listed:
        while xpath:
            parent = xpath.rpartition("/")[0]
            children.setdefault(parent, {})[xpath] = None
            xpath = parent
    nodes: list[list[Any]] = []
    ids = {}

    def add(xpath: str, parent: int) -> None:
        element = listed.get(xpath)
        attrs, box, control = similo_node(element) if element else ({}, None, None)
        text = element.get("text", "") if element else ""
        for inner in listed.values():
            # An element's text includes that of its descendants, which add it again themselves.
            if text and inner["xpath"].startswith(f"{xpath}/"):
                text = text.replace(inner.get("text", ""), "", 1)
        index = len(nodes)
        ids[xpath] = index + 1
        tag = re.sub(r"\[\d+\]", "", xpath.rpartition("/")[2])
        drawn_block = 3
        nodes.append([index + 1, parent, tag, attrs, text, "", drawn_block, box, control])
        for child in children.get(xpath, ()):
            add(child, index)

    for top in children[""]:
        add(top, -1)
    document = {"id": 0, "url": "", "base": "", "title": "", "frame": None, "focus": 0, "nodes": nodes}
    snapshot = Snapshot([document])
    return snapshot, {xpath: snapshot.nodes[ids[xpath] - 1] for xpath in listed}


def similo_cases(data: Path) -> Iterator[Case]:
    for path in sorted((data / "similo").glob("*.json")):
        site = json.loads(path.read_text(encoding="utf-8"))
        _, old = similo_page(site["old_elements"])
        page, new = similo_page(site["new_elements"])
        for pair in site["pairs"]:
            yield Case(
                path.stem, path.stem in HELD_OUT_SIMILO, old[pair["old_xpath"]], page, new[pair["new_xpath"]]
            )


def verdict(case: Case, found: Node | None) -> str:
    return "right" if found is case.new else "refused" if found is None else "wrong"


def line(title: str, verdicts: Iterable[str]) -> str:
    counts = Counter(verdicts)
    total = counts.total()
    cells = (f"{counts[key]:4} {counts[key] / total:6.1%}" for key in ("right", "wrong", "refused"))
    return f"{title:34}{total:5}  " + "  ".join(cells)


def report(title: str, cases: list[Case], *, misses: bool) -> list[str]:
    found = [by_healing(case) for case in cases]
    verdicts = list(map(verdict, cases, found))
    print(f"{title:34}{'cases':>5}  {'right':>11}  {'wrong':>11}  {'refused':>11}")
    print(line("  healing", verdicts))
    parts: dict[str, Callable[[Case], bool]] = {
        "sites tuned on": lambda case: not case.held_out,
        "sites held out": lambda case: case.held_out,
        "elements that are gone": lambda case: case.new is None,
    }
    for name, belongs in parts.items():
        if part := [one for case, one in zip(cases, verdicts, strict=True) if belongs(case)]:
            print(line(f"    {name}", part))
    finders: dict[str, Finder] = {"strict healing": by_strict_healing, "exact name": by_exact_name}
    for name, find in finders.items():
        print(line(f"  {name}", (verdict(case, find(case)) for case in cases)))
    for case, node, one in zip(cases, found, verdicts, strict=True):
        if misses and one != "right" and not case.held_out:
            print(f"  {one}: {case.site} {case.old} is {case.new}, found {node}")
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default=ROOT / "../shared/data/relocate")
    parser.add_argument("--misses", action="store_true", help="list the misses on the sites tuned on")
    options = parser.parse_args()
    if not (options.data / "truth.json").is_file():
        parser.error(f"{options.data} holds no truth.json. Give the folder of the relocate data set.")
    verdicts = report("Whole pages", asyncio.run(page_cases(options.data)), misses=options.misses)
    print()
    report("Similo pairs", list(similo_cases(options.data)), misses=options.misses)
    total = len(verdicts)
    met = verdicts.count("right") >= LEAST_RIGHT * total and verdicts.count("wrong") <= MOST_WRONG * total
    target = f"at least {LEAST_RIGHT:.0%} right and at most {MOST_WRONG:.0%} wrong"
    print(f"\nTarget for whole pages, {target}: {'met' if met else 'missed'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
