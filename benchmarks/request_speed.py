"""How long an unattended row with five requests takes, against the same row with fixed steps.

    python -m benchmarks.request_speed [ROWS]

Both programs are taught by the same clicks and make the same five choices. The time of a row is the median
gap between the ends of two rows, which leaves out the start of the browser and of the models.
"""

import asyncio
import sys
import time
from itertools import pairwise, product
from statistics import median

import showonce
from tests.apps.orders import food
from tests.apps.orders.common import REQUESTS, order
from tests.support.jobs import taught

CHOICES = ["Side salad", "Onions: no", "Bacon", "Brioche bun", "Double patty"]
WORDINGS = {
    "in the page's words": [["side salad"], ["no onions"], ["add bacon"], ["brioche bun"], ["double patty"]],
    "reworded": [
        ["a salad on the side", "side salad with that"],
        ["hold the onions", "leave out the onions"],
        ["put some bacon on it", "with bacon please"],
        ["on brioche", "a brioche bun"],
        ["two patties", "make it a double"],
    ],
}


class Clock(showonce.Observer):
    def __init__(self):
        self.ends = []

    def row_ended(self, line, state, note):
        self.ends.append(time.perf_counter())


async def row_ms(wordings, count, **options):
    cells = [", ".join(one) for one in product(*wordings)]
    rows = [
        {"Customer": f"Guest {n}", "Dish": "Classic burger", REQUESTS: cells[n % len(cells)]}
        for n in range(count)
    ]
    with food.running() as shop:
        program = await taught(shop.url, rows, lambda page, row: food.teacher(page, row, CHOICES), **options)
        clock = Clock()
        result = await showonce.run(program, rows, observer=clock)
    meant = [order(row["Customer"], row["Dish"], CHOICES) for row in rows]
    assert sorted(shop.orders, key=str) == sorted(meant, key=str), result.problems
    return 1000 * median(later - earlier for earlier, later in pairwise(clock.ends))


async def main(count):
    fixed = await row_ms(WORDINGS["reworded"], count)
    print(f"{'fixed steps':32} {fixed:6.0f} ms a row")
    for name, wordings in WORDINGS.items():
        taken = await row_ms(wordings, count, requests=REQUESTS)
        print(f"{f'requests, {name}':32} {taken:6.0f} ms a row, {taken / fixed:.2f} times as long")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 32))
