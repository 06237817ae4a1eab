"""How long does it take to learn from the whole trace again and predict, after each of 200 actions?

The pages have 5,000 nodes. Each time includes building the nodes of the new snapshots, and the garbage
collection that the panel does after each action.

Run from the repository root: python -m benchmarks.prediction
"""

import time
from statistics import median

from showonce.learn.learning import learn
from showonce.learn.memory import lasting_snapshots
from showonce.learn.prediction import predict
from showonce.learn.table import Table
from tests.lists.paper import Teacher
from tests.lists.random_jobs import Level, RandomJob

ACTIONS = 200
NODES = 5000
RECORDS = 100
JOBS = {
    "four fields of each table row": (Level("a", "table", 4, pages=1), 4),
    "cards, each with a detail page": (Level("a", "cards", 1, pages=1, opens=True, details=2), 5),
}


def measure(level, actions_per_item):
    job = RandomJob(0, level=level, size=RECORDS, filler=NODES)
    times_ms, predicted = [], []

    def after_action():
        snapshot = teacher.trace.events[-1].snapshot
        start = time.perf_counter()
        predicted.append(predict(learn(teacher.trace, Table()), snapshot) is not None)
        set_aside()
        times_ms.append((time.perf_counter() - start) * 1000)

    teacher = Teacher(job.pages, after_action)
    with lasting_snapshots() as set_aside:
        set_aside()
        job.show(teacher, passes=ACTIONS // actions_per_item, every=False)
    return times_ms, sum(predicted)


def main():
    for name, job in JOBS.items():
        times_ms, predicted = measure(*job)
        print(
            f"{name}: median {median(times_ms):.1f} ms, worst {max(times_ms):.1f} ms; "
            f"a prediction after {predicted} of {len(times_ms)} actions"
        )


if __name__ == "__main__":
    main()
