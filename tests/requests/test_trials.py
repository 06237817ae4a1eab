"""A short version of `benchmarks/request_rows.py`: rows in people's words, and at most three answers."""

import pytest

from tests.apps.orders import food
from tests.apps.orders import oscar as outfitter
from tests.apps.orders.trial import trial

pytestmark = pytest.mark.slow


async def test_ten_takeaway_orders_end_right_after_one_shown_row():
    with food.running() as shop:
        outcome = await trial(food, shop)

    assert (outcome.right, outcome.wrong) == (outcome.requests, []), outcome.result.problems


async def test_oscar_takes_a_variant_and_its_options_from_requests(oscar):
    oscar.reset()
    try:
        outcome = await trial(outfitter, outfitter.Outfitter(oscar), outfitter.ROWS[:3])
    finally:
        oscar.reset()

    assert (outcome.right, outcome.wrong) == (outcome.requests, []), outcome.result.problems
