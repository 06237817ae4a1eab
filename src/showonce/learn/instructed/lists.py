"""A list in the sentence, for each item of which the same moves were made."""

from collections.abc import Iterator, Sequence

from showonce.learn.instructed.entries import BETWEEN_ITEMS
from showonce.learn.instructed.model import Demo, ItemLoop, Said
from showonce.learn.instructed.ways import identity
from showonce.learn.passes import Passes, Steps
from showonce.meaning.sentences import Span
from showonce.program import steps as s


def _lists(demo: Demo) -> Iterator[list[Span]]:
    run: list[Span] = []
    for span in sorted({one.span for one in demo.mentions() if one.kind != "list"}):
        if run and not BETWEEN_ITEMS.fullmatch(demo.sentence[run[-1].end : span.start]):
            yield run
            run = []
        run.append(span)
    yield run


def _fold(demo: Demo, items: Sequence[Span]) -> None:
    moves = [move for move in demo.moves if not move.dismisses]
    uses = [
        [at for at, move in enumerate(moves) if any(m.span == item for m in move.sure.values())]
        for item in items
    ]
    uses.sort()
    first, period = uses[0][0], uses[1][0] - uses[0][0]
    if (
        any(own != [at + number * period for at in uses[0]] for number, own in enumerate(uses))
        or uses[0][-1] >= uses[1][0]
    ):
        return

    def repeats(at: int) -> bool:
        places = range(at, at + period * len(items), period)
        return (
            at >= 0 and places[-1] < len(moves) and len({identity(demo, moves[one]) for one in places}) == 1
        )

    end = next((at for at in range(first, first + period) if not repeats(at)), first + period)
    start = first
    while end - start < period and repeats(start - 1):
        start -= 1
    if end <= uses[0][-1]:
        return
    body, between = moves[start:end], moves[end : start + period]
    later = moves[start + period : end + period * (len(items) - 1)]
    low, high = items[0].start - items[0].quoted, items[-1].end + items[-1].quoted
    own = [one for move in body for one in move.sure.values() if one.span in items]
    for mention in own:
        mention.item, mention.kind, mention.span = (
            mention.text,
            "list",
            Span(low, high, demo.sentence[low:high]),
        )
    demo.moves = [move for move in demo.moves if move not in later]
    demo.loops.append(ItemLoop(own[0], body, between))


def fold_lists(demo: Demo) -> None:
    """Keep the moves of the first item alone."""
    for items in list(_lists(demo)):
        if len(items) > 1:
            _fold(demo, items)


def _places(steps: Steps, moves: Sequence[Said], passes: Passes) -> list[int]:
    """Where the steps for these moves stand, each with its sign of success."""
    own = {
        passes.signature(one)
        for one in passes.new.steps["steps"]
        if passes.book.origin(one) in moves and isinstance(one, s.Aimed)
    }
    places = [at for at, step in enumerate(steps) if passes.signature(step) in own][: len(moves)]
    return [
        *places,
        *(at + 1 for at in places if any(isinstance(one, s.Expect) for one in steps[at + 1 : at + 2])),
    ]


def with_loops(steps: Steps, demo: Demo, passes: Passes) -> Steps:
    """The steps of a way, with a loop for each list that this demonstration of it has shown."""
    for mention, body, between in demo.loops:
        known = any(isinstance(one, s.ForEachOf) and one.for_each_of == mention.name for one in steps)
        if not known and (inner := _places(steps, body, passes)):
            start, end = min(inner), max(inner) + 1
            stop = end + len(_places(steps[end:], between, passes))
            loop = s.ForEachOf(for_each_of=mention.name, between=steps[end:stop], steps=steps[start:end])
            steps = [*steps[:start], loop, *steps[stop:]]
    return steps
