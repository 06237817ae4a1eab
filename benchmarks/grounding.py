"""How often the summariser keeps the element that a command is about, and how often it ranks it first.

    python benchmarks/grounding.py [--misses] [--tuning] [--words-only] [--cache FILE] [DATA]

DATA is the `grounding` data set, which may not be redistributed and so is not part of this repository.
A third of the sites, chosen by a hash before any rule was written, are held out: their misses are never
listed. The budget is checked with GPT-2's tokenizer. Exits with 1 if either set misses a target.
"""

import argparse
import asyncio
import hashlib
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from huggingface_hub import hf_hub_download  # noqa: E402
from tokenizers import Tokenizer  # noqa: E402

from showonce.agent.summary import summarise  # noqa: E402
from showonce.browser.launch import browsers  # noqa: E402
from showonce.meaning.model import similarities  # noqa: E402
from showonce.page.snapshot import Snapshot  # noqa: E402
from tests.support.snapshots import nodes_at, snapshot_of  # noqa: E402

TOKENS, LEAST_KEPT, LEAST_FIRST = 2000, 0.98, 0.85


def is_held_out(site):
    return hashlib.sha256(site.encode()).digest()[0] % 3 == 0


async def observed(data, cases):
    """Each page's snapshot, and for each case the ids of the nodes that count as right."""
    pages, right = {}, {}
    async with browsers(headless=True) as source:
        tab = await (await source.get()).new_page(offline=True)
        for name in sorted({case["page"] for case in cases}):
            await tab.goto((data / name).resolve().as_uri())
            snapshot = await snapshot_of(tab)
            pages[name] = snapshot.raw
            for case in (case for case in cases if case["page"] == name):
                nodes = await nodes_at(tab, snapshot, [case["target"]["css"], *case["also_accept"]])
                right[case["id"]] = [node.id for node in nodes if node]
    return {"pages": pages, "right": right}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=ROOT.parent / "shared/data/grounding")
    parser.add_argument("--misses", action="store_true", help="list the misses on the tuning sites")
    parser.add_argument("--tuning", action="store_true", help="leave the held-out sites out")
    parser.add_argument("--words-only", action="store_true", help="rank without the embedding model")
    parser.add_argument("--cache", type=Path, help="keep the snapshots in this file")
    options = parser.parse_args()
    cases = json.loads((options.data / "truth.json").read_text())
    if options.cache and options.cache.exists():
        seen = json.loads(options.cache.read_text())
    else:
        seen = asyncio.run(observed(options.data, cases))
        if options.cache:
            options.cache.write_text(json.dumps(seen))
    snapshots = {name: Snapshot(raw) for name, raw in seen["pages"].items()}
    tokenizer = Tokenizer.from_file(hf_hub_download("openai-community/gpt2", "tokenizer.json"))
    similar = None if options.words_only else similarities
    counts, longest = defaultdict(Counter), 0
    for case in cases:
        held_out = is_held_out(case["site"])
        if held_out and options.tuning:
            continue
        snapshot, right = snapshots[case["page"]], seen["right"][case["id"]]
        summary = summarise(snapshot, case["command"], tokens=TOKENS, similarities=similar)
        nodes = [element.node for element in summary.shown.values()]
        tokens = len(tokenizer.encode(summary.text).ids)
        longest = max(longest, tokens)
        kept, first = tokens <= TOKENS and any(node.id in right for node in nodes), nodes[0].id in right
        for part in ("held out" if held_out else "tuning", "all"):
            counts[case["set"], part].update(cases=1, kept=kept, first=first)
        if options.misses and not held_out and not (kept and first):
            print(f"{'second' if kept else 'LOST'} {case['site']}: {case['command']}")
            for word, node in (("wanted", snapshot.get(right[-1])), ("got", nodes[0])):
                print(f"    {word} {node} {node.attrs.get('name')} {node.input_type} {node.visible}")
    for (name, part), count in sorted(counts.items()):
        shares = (f"{key} {count[key]:3} ({count[key] / count['cases']:6.1%})" for key in ("kept", "first"))
        print(f"{name:12}{part:9}{count['cases']:4} cases  {'  '.join(shares)}")
    print(f"The longest summary has {longest} tokens.")
    whole = [count for (_, part), count in counts.items() if part == "all"]
    return any(c["kept"] < LEAST_KEPT * c["cases"] or c["first"] < LEAST_FIRST * c["cases"] for c in whole)


if __name__ == "__main__":
    sys.exit(int(main()))
