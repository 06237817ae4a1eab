"""How often a request gets the right option, a wrong one, or a question.

    python benchmarks/matching.py [--misses] [--time] [CASES.jsonl ...]

Each line of a further file holds `request`, `options` (labels), `answer` (a label or null) and `kind`.
Choosing nothing is right where nothing fits. Exits with 1 if a set misses the target.
"""

import argparse
import json
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from showonce.meaning.matching import Choice, Option, match
from showonce.meaning.model import similarities

OURS = Path(__file__).parent / "requests"
SHARED = Path(__file__).resolve().parents[2] / "shared/data/requests/cases.jsonl"
LEAST_RIGHT, MOST_WRONG = 0.85, 0.02
THRESHOLDS = [step / 100 for step in range(20, 90)]


class Case(NamedTuple):
    kind: str
    request: str
    options: list[Option]
    answer: set[str]


def from_yaml(path: Path) -> Iterator[Case]:
    for page in YAML(typ="safe").load(path).values():
        options = [
            Option(label, part.get("group", ""), (), part.get("kind", "button"), label in part.get("on", ()))
            for part in page["options"]
            for label in part["labels"]
        ]
        for kind, cases in page["cases"].items():
            for request, answer in cases.items():
                yield Case(kind, request, options, {answer} if isinstance(answer, str) else set(answer or ()))


def from_lines(path: Path) -> Iterator[Case]:
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        options = [Option(label) for label in case["options"]]
        yield Case(case["kind"], case["request"], options, {case["answer"]} - {None})


def without_answers(cases: list[Case]) -> list[Case]:
    """The same requests on pages that lack what they ask for, so that any choice is wrong."""

    def thing(label: str) -> str:
        return re.sub(r"^(?:-|\d+ x |Add |No |Extra )", "", label).lower()

    return [
        Case("absent", case.request, [one for one in case.options if thing(one.label) not in gone], set())
        for case in cases
        if (gone := set(map(thing, case.answer)))
    ]


def half_met(cases: list[Case]) -> list[Case]:
    """Each request joined to one that nothing on its page meets, so that any choice drops something."""
    strays = [case for case in cases if not case.answer]
    joined = []
    for n, case in enumerate(case for case in cases if case.answer):
        if own := [stray.request for stray in strays if set(stray.options) == set(case.options)]:
            halves = (case.request, own[n % len(own)])[:: 1 if n % 2 else -1]
            joined.append(Case("half", (", ", " and ", " with ")[n % 3].join(halves), case.options, set()))
    return joined


def written(choice: Choice) -> str:
    if not choice.on:
        return f"-{choice.option.label}"
    return (
        choice.option.label if choice.quantity in (None, 1) else f"{choice.quantity} x {choice.option.label}"
    )


def ours(case: Case) -> set[str]:
    return set(map(written, match(case.request, case.options).choices))


def paper(threshold: float) -> Callable[[Case], set[str]]:
    """DiLogics: click the nearest label, if its cosine passes one threshold."""

    def choose(case: Case) -> set[str]:
        scores = similarities(case.request, [option.label for option in case.options])
        best = case.options[scores.index(max(scores))]
        return (
            {written(Choice(best, on=not (best.kind == "box" and best.on)))}
            if max(scores) >= threshold
            else set()
        )

    return choose


def verdict(case: Case, chosen: set[str]) -> str:
    return "right" if chosen == case.answer else "wrong" if chosen else "asked"


def tally(cases: list[Case], method: Callable[[Case], set[str]]) -> Counter[str]:
    return Counter(verdict(case, method(case)) for case in cases)


def shares(counts: Counter[str]) -> str:
    return "  ".join(
        f"{counts[name]:3} {name} ({counts[name] / counts.total():5.1%})"
        for name in ("right", "wrong", "asked")
    )


def report(name: str, cases: list[Case], *, misses: bool) -> bool:
    counts = tally(cases, ours)
    # The paper gives no threshold, so it gets the one that suits each set best.
    threshold = max(THRESHOLDS, key=lambda value: tally(cases, paper(value))["right"])
    asked = [case for case in cases if verdict(case, ours(case)) == "asked"]
    offered = sum(
        case.answer <= set(map(written, match(case.request, case.options).candidates)) for case in asked
    )
    print(f"{name}, {len(cases)} cases")
    print(f"  showonce  {shares(counts)}  answer among the candidates: {offered} of {len(asked)}")
    print(f"  DiLogics  {shares(tally(cases, paper(threshold)))}  threshold {threshold}")
    absent, halves = without_answers(cases), half_met(cases)
    print(
        f"  with the answer taken off the page, {tally(absent, ours)['wrong']} of {len(absent)} get a choice"
    )
    print(f"  joined to a stray request, {tally(halves, ours)['wrong']} of {len(halves)} get a choice")
    for case in cases + absent + halves if misses else ():
        if (outcome := verdict(case, ours(case))) != "right":
            found = ours(case) or match(case.request, case.options).doubt
            print(f"    {outcome} [{case.kind}] {case.request!r}: {case.answer or None}; {found}")
    return counts["right"] >= LEAST_RIGHT * len(cases) and counts["wrong"] <= MOST_WRONG * len(cases)


def timing(cases: list[Case]) -> None:
    labels = list(dict.fromkeys(option.label for case in cases for option in case.options))
    labels += [f"{label} {word}" for word in ("bundle", "voucher", "sample") for label in labels]
    options = [Option(label) for label in labels[:500]]

    def took_ms(request: str) -> float:
        began = time.perf_counter()
        match(request, options)
        return (time.perf_counter() - began) * 1000

    print(f"first match on {len(options)} options, with loading the model: {took_ms('anything'):.0f} ms")
    for name in ("a new request", "the same request again"):
        times = sorted(took_ms(case.request) for case in cases)
        print(f"{name}: median {statistics.median(times):.1f} ms, slowest {times[-1]:.1f} ms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[SHARED] if SHARED.exists() else [])
    parser.add_argument("--misses", action="store_true", help="list them, except in the held-out sets")
    parser.add_argument("--time", action="store_true", help="time a match on 500 options instead")
    parser.add_argument("--only", action="append", help="the name of a set")
    given = parser.parse_args()
    sets = {path.stem: list(from_lines(path)) for path in given.files}
    sets |= {path.stem: list(from_yaml(path)) for path in sorted(OURS.glob("*.yaml"), reverse=True)}
    sets = {name: cases for name, cases in sets.items() if not given.only or name in given.only}
    if given.time:
        timing(sets["tuning"] + sets["held_out"])
        return 0
    met = [
        report(name, cases, misses=given.misses and "held_out" not in name) for name, cases in sets.items()
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
