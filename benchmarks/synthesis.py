"""How many random nested jobs are learned from their first passes, and from how many actions?

Run from the repository root: python -m benchmarks.synthesis [JOBS]
"""

import asyncio
import sys
from statistics import median

from tests.lists.random_jobs import RandomJob, actions_to_solve

# The tests use the seeds below this one.
FIRST_SEED = 1000


async def main(count):
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    for every, manner in ((True, "one item of each loop, with every"), (False, "two items of each loop")):
        needed = {seed: await actions_to_solve(RandomJob(seed), every=every) for seed in seeds}
        solved = [actions for actions in needed.values() if actions]
        print(
            f"{manner}: {len(solved)} of {count} solved, from a median of {median(solved):g} actions "
            f"({min(solved)} to {max(solved)}). Unsolved: {[s for s in seeds if not needed[s]] or 'none'}"
        )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 200))
