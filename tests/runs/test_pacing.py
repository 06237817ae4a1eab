"""Backing off and sharing a session, as far as they need no browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showonce.browser.footprint import Footprint
from showonce.page.request import Request
from showonce.runner.footprints import Watched, why_not_shared
from showonce.runner.pacing import Throttle, Width


def widths(width, step_s, rows):
    """The width after each row, on a site whose steps take `step_s(rows at once)`."""
    seen = []
    for _ in range(rows):
        width.note(width.era, step_s(width.limit or width.most))
        seen.append(width.limit or width.most)
    return seen


def used_to(most, step_s):
    width = Width()
    width.most = most
    assert set(widths(width, lambda _: step_s, 20)) == {most}
    return width


@given(st.integers(2, 500), st.lists(st.none() | st.floats(0.001, 60), max_size=60))
def test_after_any_trouble_there_is_a_worker_left_and_all_come_back(most, troubles):
    width = used_to(most, 0.05)
    for step_s in troubles:
        width.narrow() if step_s is None else width.note(width.era, step_s)
        assert 1 <= (width.limit or most) <= most
    assert widths(width, lambda _: 0.05, 20 * most)[-1] == most


def test_a_site_that_is_slowed_by_many_rows_at_once_gets_fewer():
    seen = widths(used_to(16, 0.05), lambda rows: 2.0 if rows > 4 else 0.05, 300)
    assert max(seen[20:]) <= 6 and sum(seen[20:]) / 280 > 3


def test_a_site_that_is_slow_for_one_row_too_gets_all_again():
    seen = widths(used_to(8, 0.05), lambda _: 2.0, 100)
    assert min(seen) == 1 and seen[-1] == 8


def test_one_slow_row_and_a_busy_processor_change_nothing():
    width, times = used_to(8, 0.02), iter([0.02, 9.0, 0.02, 0.02, *[0.15] * 20])
    assert set(widths(width, lambda _: next(times), 24)) == {8}


def test_refusals_that_come_together_count_once():
    pace = Throttle(per_minute=None)
    pace.width.most = 8
    for _ in range(8):
        pace.hold(30)
    pace.width.note(0, 0.1, signed_out=True)
    assert pace.width.limit == 4 and pace.is_spacing


def row(number, steps, **more):
    """Steps such as "GET /new | POST /save, GET /saved". The bar is the commit, and # the row's number."""

    def filled(value):
        if isinstance(value, dict):
            return {name: filled(inner) for name, inner in value.items()}
        return set(map(filled, value)) if isinstance(value, set) else value.replace("#", str(number))

    before, bar, after = filled(steps).partition("|")
    parts = [[step.split() for step in part.split(",") if step.strip()] for part in (before, after)]
    requests = [Request(how, f"http://a.test{path}", loads_page=True) for how, path in parts[0] + parts[1]]
    footprint = Footprint(requests, len(parts[0]) if bar else None, **filled(more))
    footprint.landing = requests[len(parts[0]) + 1] if len(parts[1]) > 1 else None
    return Watched(footprint, [f"cell {number}"], home="http://a.test/")


SIMPLE = "GET /new | POST /save, GET /saved"
BY_COOKIE = {"tokens": {"csrfmiddlewaretoken": "x#"}, "cookies": {"csrftoken": "c"}}


@pytest.mark.parametrize(
    ("steps", "more", "reason"),
    [
        (SIMPLE, {}, ""),
        (SIMPLE, {"tokens": {"csrf": "steady", "chosen": "cell #"}}, ""),
        (SIMPLE, {**BY_COOKIE, "set_by_commit": {"messages"}, "shown": {"Saved #"}}, ""),
        ("GET /, GET /edit/# | POST /edit/#, GET /", {}, ""),
        ("GET /, GET /edit?id=# | POST /save, GET /", {"tokens": {"id": "#"}}, ""),
        ("GET /, GET /find?q=#, GET /item/#", {}, ""),
        ("GET /, POST /find", {}, ""),
        (SIMPLE, {"tokens": {"csrf": "x#"}}, "token"),
        (SIMPLE, {**BY_COOKIE, "tokens": {"nonce": "x#"}}, "token"),
        (SIMPLE, {"cookies": {"refresh": "r#"}, "guarded": {"refresh"}}, "cookies"),
        (SIMPLE, {"shown": {"Saved", "Home"}, "shown_again": {"Home"}}, "messages"),
        (SIMPLE, {"shown": {"Your number is #"}, "shown_again": {"Your number is #"}}, "messages"),
        ("GET /new, POST /draft | POST /save, GET /saved", {}, "a part of a row"),
        ("GET /, GET /edit/# | POST /save, GET /", {}, "remembers"),
        ("GET /, GET /add?id=#, GET /cart | POST /pay/#, GET /", {}, "remembers"),
        (f"{SIMPLE}, GET /receipt", {}, "remembers"),
        ("GET /, POST /find, GET /results", {}, "remembers"),
    ],
)
def test_a_session_is_shared_only_if_each_request_says_what_it_is_about(steps, more, reason):
    found = why_not_shared(row(71, steps, **more), row(72, steps, **more))
    assert reason in found and bool(found) == bool(reason)
