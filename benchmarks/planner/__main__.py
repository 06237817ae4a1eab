"""The whole recipe for a private planner: corpus, pre-training, collection, fine-tuning, and a test.

    python -m benchmarks.planner WORK_FOLDER

Each stage keeps its result in the folder, so the same command goes on after a stop.
"""

import argparse
import asyncio
import io
import json
import random
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import snapshot_download
from warcio import StatusAndHeaders, WARCWriter

from benchmarks.planner import judging
from benchmarks.planner.sites import PAGES, other_page, running
from benchmarks.planner.tasks import TASKS
from benchmarks.planner.teachers import taught
from showonce.agent import habits
from showonce.agent.examples import Example
from showonce.train.data import Lines

BASE = "google/flan-t5-small"
_OTHER_PAGES = 200
_PAGE_TOKENS = 200


@contextmanager
def _stage(name):
    started = time.monotonic()
    print(f"== {name}", flush=True)
    yield
    print(f"== {name}: {time.monotonic() - started:.0f} s", flush=True)


def _train(*arguments):
    subprocess.run([sys.executable, "-m", "showonce", "train", *map(str, arguments)], check=True)


def _write_warc(path):
    """The sites' pages and generated forms stand in for a crawl. No form holds a held-out value."""
    chance = random.Random(0)
    queries = {}, {"location": "Oslo", "community": "Chess"}
    pages = [page(query, chance) for page in PAGES.values() for query in queries]
    pages += [other_page(chance) for _ in range(_OTHER_PAGES)]
    with path.open("wb") as file:
        writer = WARCWriter(file)
        for number, page in enumerate(pages):
            html = io.BytesIO(f"<!doctype html><meta charset=utf-8>{page}".encode())
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            address = f"https://site{number}.example/"
            writer.write_record(writer.create_warc_record(address, "response", html, http_headers=headers))


def _collect(name, work, episodes):
    program, templates, steps = (work / f"{name}{end}" for end in (".yaml", ".templates.yaml", ".jsonl"))
    templates.write_text(json.dumps(TASKS[name].training(), indent=1))
    with running(name, seed=0) as site:
        if not program.exists():
            asyncio.run(taught(name, site.url)).save(program)
        # One worker, as the site draws each page's filler in the order of the requests.
        options = ("--url", site.url, "--episodes", episodes, "--page-tokens", _PAGE_TOKENS)
        _train("collect", templates, program, "-o", steps, *options)
    return steps


def _untuned(folder, tuned):
    """The published model, under the same guards as the others."""
    if not folder.exists():
        shutil.copytree(snapshot_download(BASE, allow_patterns=["*.json", "*.safetensors"]), folder)
    shutil.copy(tuned / habits.FILE, folder)


def _tested(folder, count, *, reworded=False):
    kept = folder.with_name(f"{folder.name}-{'reworded' if reworded else 'held-out'}-{count}.json")
    if not kept.exists() or kept.stat().st_mtime < (folder / "config.json").stat().st_mtime:
        with _stage(f"test {kept.stem}"):
            episodes = asyncio.run(judging.episodes_of(folder, count, reworded=reworded))
        kept.write_text(json.dumps(episodes, indent=1))
    episodes = json.loads(kept.read_text())
    print(judging.row(kept.stem, episodes), flush=True)
    return episodes


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--episodes", type=int, default=100, help="to collect on each site")
    parser.add_argument("--pretrain-steps", type=int, default=40)
    parser.add_argument("--finetune-steps", type=int, default=450)
    parser.add_argument("--tests", type=int, default=20, help="held-out instructions for each site")
    given = parser.parse_args()
    work = given.work
    work.mkdir(parents=True, exist_ok=True)
    with _stage("corpus"):
        if not (work / "corpus.jsonl").exists():
            _write_warc(work / "sites.warc.gz")
            _train("corpus", work / "sites.warc.gz", "-o", work / "corpus.jsonl")
    with _stage("pretrain"):
        options = ("--steps", given.pretrain_steps, "--window", 256, "--batch-size", 4, "--lr", 2e-4)
        _train("pretrain", work / "corpus.jsonl", "-o", work / "html", "--model", BASE, *options)
    with _stage("collect"):
        steps = [_collect(name, work, given.episodes) for name in TASKS]
    seen = {example.instruction for example in Lines(steps, Example, made_by="collect")}
    assert not seen & {one.instruction for task in TASKS.values() for one in task.held_out(given.tests)}
    results = {}
    for title, name, start in (
        ("Fine-tuning alone", "finetuned", BASE),
        ("Pre-training and fine-tuning", "both", work / "html"),
    ):
        with _stage(f"finetune {name}"):
            options = ("--steps", given.finetune_steps, "--held-out", 0.03)
            _train("finetune", *steps, "-o", work / name, "--model", start, *options)
        results[title] = _tested(work / name, given.tests)
    _untuned(work / "untuned", work / "finetuned")
    results = {"Untuned": _tested(work / "untuned", given.tests), **results}
    results["The same, in a new wording"] = _tested(work / "both", (given.tests + 1) // 2, reworded=True)
    print(judging.HEADER, *(judging.row(title, episodes) for title, episodes in results.items()), sep="\n")


if __name__ == "__main__":
    main()
