"""Teach MiniWoB++ tasks by at most five demonstrations each, and try them on unseen seeds.

    python -m benchmarks.miniwob TASK_LIST [--tasks a,b] [--seeds 50] [--pages 2] [--teach]

All programs are loaded together, and `showonce.do` gets only the instruction and the page. Success is a raw
reward of 1. Taught programs are kept in .cache/miniwob/programs until --teach is given.
"""

import argparse
import asyncio
import shutil
from collections import Counter
from pathlib import Path
from statistics import mean

from playwright.async_api import Error as BrowserError

import showonce
from benchmarks.miniwob import episodes
from benchmarks.miniwob.teachers import TEACHERS, VARIANTS, kind_of_episode
from showonce.browser.launch import browsers

PUZZLES = {
    "tic-tac-toe", "guess-number", "count-shape", "identify-shape", "click-shape", "click-shades",
    "click-pie", "grid-coordinate",
}  # fmt: skip
MOST_DEMONSTRATIONS = 5
# Teaching takes its episodes from these. No other seed begins with a letter.
TEACHING_SEEDS = [f"t{number}" for number in range(20)]
PROGRAMS = episodes.CACHE / "programs"


async def teaching_seeds(page, site, task):
    """One episode of each kind that the teacher knows of, and then the first ones."""
    if VARIANTS[task] is None:
        return TEACHING_SEEDS[:MOST_DEMONSTRATIONS]
    kinds = {}
    for seed in TEACHING_SEEDS:
        kinds.setdefault(
            await kind_of_episode(task, page, await episodes.start(page, site, task, seed)), seed
        )
    return list(dict.fromkeys([*kinds.values(), *TEACHING_SEEDS]))[:MOST_DEMONSTRATIONS]


async def teach(page, site, task, options):
    path, program = PROGRAMS / f"{task}.yaml", None
    path.unlink(missing_ok=True)
    shutil.rmtree(path.with_suffix(".showonce"), ignore_errors=True)
    seeds = TEACHING_SEEDS if options.first_episodes else await teaching_seeds(page, site, task)
    for seed in seeds[: options.demonstrations]:
        instruction = await episodes.start(page, site, task, seed)
        try:
            async with showonce.teach(page=page, instruction=instruction, extend=program) as demo:
                await TEACHERS[task](demo.page, instruction)
                if await episodes.succeeded(page):
                    program = await demo.finish()
                else:
                    print(f"{task} {seed}: the teacher failed at: {instruction}")
        except (showonce.ShowonceError, BrowserError) as error:
            print(f"{task} {seed}: not learned: {str(error).splitlines()[0]}")
    if program:
        program.save(path)


async def attempt(page, site, task, seed, programs, options):
    """`done`, `wrong` if the episode ended badly, or `stopped` if showonce left it open."""
    instruction = await episodes.start(page, site, task, seed, options.mode)
    try:
        result = await showonce.do(programs, instruction, page=page, timeout_s=options.timeout)
        note = " ".join([*result.problems, result.stopped]).partition(" Screenshot")[0]
    except showonce.ShowonceError as error:
        result, note = None, str(error)
    outcome = (
        "done" if await episodes.succeeded(page) else "wrong" if await episodes.ended(page) else "stopped"
    )
    if options.verbose and not (outcome == "done" and result and result.ok):
        print(f"{task} {seed} {outcome}: {instruction}\n    {note}", flush=True)
    return outcome


async def on_pages(browser, count, jobs):
    """Each job is given a page of its own for as long as it runs."""
    waiting = list(reversed(jobs))

    async def work():
        context = await browser.new_context()
        page = await context.new_page()
        page.set_default_timeout(10_000)
        while waiting:
            await waiting.pop()(page)
        await context.close()

    await asyncio.gather(*(work() for _ in range(count)))


def report(outcomes, seeds):
    print("| Task | Done | Wrong | Stopped |\n|---|---|---|---|")
    for task, own in outcomes.items():
        name = f"{task} (puzzle)" if task in PUZZLES else task
        print(f"| {name} | {own['done']} | {own['wrong']} | {own['stopped']} |")
    plain = [task for task in outcomes if task not in PUZZLES]
    for title, tasks in (("that are not puzzles", plain), ("in all", list(outcomes))):
        if tasks:
            share = mean(outcomes[task]["done"] / seeds for task in tasks)
            print(f"{len(tasks)} tasks {title}, {seeds} seeds each: {share:.1%}", flush=True)


async def main(options):
    listed = [line for line in options.task_list.read_text().split("\n") if line and not line.startswith("#")]
    tasks = options.tasks.split(",") if options.tasks else listed
    outcomes = {task: Counter() for task in tasks}
    PROGRAMS.mkdir(parents=True, exist_ok=True)
    with episodes.serving() as site:
        async with browsers(headless=True) as source:
            browser = await source.get()
            due = [
                t for t in tasks if t in TEACHERS and (options.teach or not (PROGRAMS / f"{t}.yaml").exists())
            ]
            await on_pages(
                browser, options.pages, [lambda page, t=t: teach(page, site, t, options) for t in due]
            )
            programs = [showonce.load(path) for path in sorted(PROGRAMS.glob("*.yaml"))]

            async def count(page, task, seed):
                outcomes[task][await attempt(page, site, task, seed, programs, options)] += 1

            seeds = range(options.first_seed, options.first_seed + options.seeds)
            # A table after every ten seeds, since a whole run is long.
            for done in range(0, len(seeds), 10):
                some = seeds[done : done + 10]
                jobs = [lambda page, t=t, s=s: count(page, t, s) for s in some for t in tasks]
                await on_pages(browser, options.pages, jobs)
                report(outcomes, done + len(some))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task_list", type=Path, help="a file with one task a line")
    parser.add_argument("--tasks", help="only these, divided by commas")
    parser.add_argument("--seeds", type=int, default=50, help="episodes a task")
    parser.add_argument(
        "--first-seed", type=int, default=1000, help="those below 1000 were used in development"
    )
    parser.add_argument("--pages", type=int, default=2, help="episodes at once")
    parser.add_argument("--timeout", type=float, default=5, help="the longest wait for a step, in seconds")
    parser.add_argument("--teach", action="store_true", help="teach again, though the programs are kept")
    parser.add_argument("--demonstrations", type=int, choices=range(1, 6), default=MOST_DEMONSTRATIONS)
    parser.add_argument(
        "--first-episodes", action="store_true", help="teach on the first episodes, whatever they show"
    )
    parser.add_argument("--mode", choices=("default", "test"), default="default", help="the tasks' own split")
    parser.add_argument("--verbose", action="store_true", help="print each failure")
    asyncio.run(main(parser.parse_args()))
