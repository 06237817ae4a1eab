"""A cell that names something in its own words, such as "cheese burger" for "Classic Cheeseburger"."""

from collections.abc import Sequence

from showonce.engine.finder import Finder
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.requests.exploring import Explorer
from showonce.engine.requests.reading import NOTHING_FITS, as_meant
from showonce.engine.requests.talk import Candidate, Doubt, Talk
from showonce.page.options import Option
from showonce.page.options.model import is_built
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.program.requests import wording
from showonce.program.targets import Target
from showonce.values.text import fold


def items_like(build: Target, snapshot: Snapshot) -> list[Option]:
    """The names on a page that are built like the one that was shown."""
    nodes = (node for node in snapshot.nodes if node.seen and is_built(node, build))
    return list({n.words: Option("button", n.words, node=n) for n in nodes if n.words}.values())


def _meant(cell: str, options: Sequence[Option], talk: Talk) -> Option | Doubt:
    from showonce.meaning.matching import match_cell

    answer = talk.answers.get(wording(cell))
    said = (answer.say or next(iter(answer.choose), "") if answer else "") or cell
    if same := [option for option in options if fold(option.label) == fold(said)]:
        return same[0]
    if not options:
        return Doubt(cell, "The page offers nothing for it.")
    found = match_cell(said, as_meant(options))
    if len(found.choices) == 1 and isinstance(option := found.choices[0].option.key, Option):
        return option
    nearest = (choice.option.key for choice in found.candidates)
    candidates = (Candidate(o.label, (o.node.id,)) for o in nearest if isinstance(o, Option) and o.node)
    return Doubt(cell, found.doubt or NOTHING_FITS, tuple(candidates))


async def as_on_the_page(
    step: s.MatchMeaning, cell: str, build: Target, finder: Finder, explorer: Explorer, talk: Talk
) -> str:
    patience = finder.patience()
    while True:
        if step.section is None:
            options = items_like(build, await finder.look())
        else:
            options = await explorer.survey()
            if not any(fold(one.group) == fold(step.section) for one in options) and await explorer.explore():
                options = await explorer.survey()
            options = [one for one in options if fold(one.group) == fold(step.section)]
        meant = _meant(cell, options, talk)
        # A list that is still being searched may hold a near miss, and not yet the thing itself.
        if isinstance(meant, Option):
            if not (build.searches and fold(meant.label) != fold(cell)) or patience.quiet_for(CALM_S):
                return meant.entry or (meant.node.words if meant.node else meant.label)
        elif patience.quiet_for(STILL_S):
            await talk.settle([meant])
            continue
        await patience.wait()
