"""Held-out instructions through `showonce.do` in a real browser, judged by what the server received."""

import asyncio

import showonce
from benchmarks.planner.sites import running
from benchmarks.planner.tasks import TASKS
from showonce.browser.launch import browsers


async def _on_site(name, folder, browser, count, reworded):
    episodes = []
    with running(name, seed=1) as site:
        for drawn in TASKS[name].held_out(count, reworded=reworded):
            site.stored.clear()
            async with await browser.new_context() as context:
                page = await context.new_page()
                result = await showonce.do(None, drawn.instruction, page, url=site.url, model=folder)
            received = site.stored[-1] if site.stored else {}
            episodes.append(
                {
                    "site": name,
                    "instruction": drawn.instruction,
                    "withheld": set(drawn.cells) & set(TASKS[name].filters) in TASKS[name].withheld,
                    "wanted": drawn.cells,
                    "received": received,
                    "said_done": result.ok,
                    "steps": getattr(result, "steps", []),
                    "stopped": result.stopped,
                }
            )
    return episodes


async def episodes_of(folder, count, *, reworded=False):
    """The sites go side by side, since most of a step is waiting for the page to come to rest."""
    async with browsers(headless=True) as source:
        browser = await source.get()
        each = await asyncio.gather(*(_on_site(name, folder, browser, count, reworded) for name in TASKS))
    return [episode for episodes in each for episode in episodes]


def _succeeded(episode):
    """The last search has every filter that was asked for and no other, and `do` said that it was done."""
    return episode["said_done"] and episode["received"] == episode["wanted"]


def _share_met(episode):
    wanted = episode["wanted"].items()
    return sum(episode["received"].get(name) == value for name, value in wanted) / len(wanted)


HEADER = (
    "| Model | Success | Attributes met | Wrong, but said done | Property | Forum | Map "
    "| Withheld combinations |\n"
    "|---|---|---|---|---|---|---|---|"
)


def row(title, episodes):
    def tally(some):
        return f"{sum(map(_succeeded, some))}/{len(some)}"

    cells = [
        title,
        f"{sum(map(_succeeded, episodes)) / len(episodes):.1%}",
        f"{sum(map(_share_met, episodes)) / len(episodes):.1%}",
        str(sum(one["said_done"] and not _succeeded(one) for one in episodes)),
        *(tally([one for one in episodes if one["site"] == name]) for name in TASKS),
        tally([one for one in episodes if one["withheld"]]),
    ]
    return f"| {' | '.join(cells)} |"
