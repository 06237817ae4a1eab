"""Ten rows of about five requests on each shop, after one shown row and at most three answers.

    python -m benchmarks.request_rows [SHOP ...]

A request counts as right if its row is in the shop's own records exactly as meant. The shown row counts too.
"""

import asyncio
import sys
from importlib import import_module

from tests.apps.orders.trial import MOST_ANSWERS, trial

SHOPS = ["food", "shopping", "pharmacy", "tickets", "oscar", "cafe"]


def main(names):
    print(f"{'shop':10} {'requests':>8} {'right':>7} {'questions':>9} {'rows parked':>11} {'rows wrong':>10}")
    for name in names or SHOPS:
        module = import_module(f"tests.apps.orders.{name}")
        with module.running() as shop:
            outcome = asyncio.run(trial(module, shop))
        share, parked = outcome.right / outcome.requests, outcome.result.counts["parked"]
        asked = len(outcome.asked)
        print(
            f"{name:10} {outcome.requests:8} {share:7.1%} {asked:9} {parked:11} {len(outcome.wrong):10}",
            flush=True,
        )
        for number, doubt in enumerate(outcome.asked, 1):
            print(f"    {'answered' if number <= MOST_ANSWERS else 'parked'}: {doubt}", file=sys.stderr)
        for trouble in (*outcome.wrong, *(one for one in outcome.result.problems if "(parked)" not in one)):
            print(f"    {trouble}", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
