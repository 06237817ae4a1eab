"""How many transfers are learned right from one example, and from two.

    python -m benchmarks.transfers [tuning] [held_out] [--only WORDS]

A transfer is *right* if the target ends exactly as the user would have left it. It has *stopped* if showonce
refused or parked something and wrote nothing wrong. All else is *wrong in silence*.
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

import showonce


async def attempt(case, count, folder):
    """The verdict, and what explains it."""
    example, before, after, rows, wanted = case.make(folder, count)
    start = case.read(after)
    try:
        program = await showonce.learn_from(example, before=before, after=after)
        result = await showonce.run(program, rows, into=after)
    except showonce.BadInput as error:
        return "stopped", str(error)
    found = case.read(after)
    if found == wanted:
        return "right", ""
    verdict = "wrong in silence" if result.ok or found - wanted - start else "stopped"
    return verdict, f"{program.text}{result.problems}\nextra: {found - wanted}\nmissing: {wanted - found}"


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["tuning", "held_out"])
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    for name in options.sets:
        cases = [
            case for case in import_module(f"benchmarks.transfers.{name}").CASES if options.only in case.name
        ]
        for count in (1, 2):
            verdicts = Counter()
            for case in cases:
                with tempfile.TemporaryDirectory() as folder:
                    verdict, cause = await attempt(case, count, Path(folder))
                verdicts[verdict] += 1
                if cause:
                    print(f"--- {case.name}, from {count}: {verdict}\n{cause}")
            figures = ", ".join(f"{verdicts[one]} {one}" for one in ("right", "stopped", "wrong in silence"))
            print(f"{name}, {len(cases)} transfers, from {count}: {figures}")


if __name__ == "__main__":
    asyncio.run(main())
