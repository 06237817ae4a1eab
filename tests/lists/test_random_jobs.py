"""From the first passes of a random nested program, the learned one gives its whole trace."""

import pytest

from showonce.learn.learning import learn
from showonce.learn.prediction import predict, preview
from showonce.learn.table import Table
from tests.lists.paper import Teacher
from tests.lists.random_jobs import Level, RandomJob, actions_to_solve


@pytest.mark.parametrize("every", [True, False], ids=["one item with every", "two items"])
async def test_the_learned_program_gives_the_whole_trace(every):
    unsolved = [seed for seed in range(25) if await actions_to_solve(RandomJob(seed), every=every) is None]

    assert unsolved == []


def test_from_the_second_item_on_each_action_is_predicted():
    job = RandomJob(0, level=Level("a", "cards", 2, pages=1, opens=True, details=2), size=4)
    teacher = Teacher(
        job.pages, lambda: guesses.append(predict(learn(teacher.trace, Table()), teacher.tab.view()))
    )
    guesses = []

    job.show(teacher, passes=4, every=False)

    done = [event.node or None for event in teacher.trace.events if event.type in ("pick", "down", "back")]
    assert [guess.node_id for guess in guesses[6:-1]] == done[7:]
    assert guesses[:6] + guesses[-1:] == [None] * 7
    assert [guess.sentence for guess in guesses[7:11:3]] == ['Click "Open"', "Go back"]


def test_the_preview_is_the_table_that_a_run_would_read():
    job = RandomJob(0, level=Level("a", "table", 2, pages=1, inner=Level("b", "list", 1, pages=1)))
    teacher = Teacher(job.pages)

    job.show(teacher, passes=1, every=True)

    assert preview(learn(teacher.trace, Table())) == job.truth()[0]
