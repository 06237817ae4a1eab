"""Clicks that are no step: those that look for something, and those that get a notice out of the way."""

from itertools import pairwise

from showonce.learn.gestures.elements import appeared, pressable, upwards, vanished
from showonce.learn.instructed.model import Demo, Said
from showonce.learn.moves import ENTERING, Move
from showonce.page.calling import hints
from showonce.page.pager import Pager, find_pager
from showonce.page.sections import is_field
from showonce.page.snapshot import Node, Snapshot
from showonce.trace.actions import Action
from showonce.trace.events import Event


def _last_look(demo: Demo) -> Snapshot | None:
    return next((event.snapshot for event in reversed(demo.trace.events) if event.snapshot), None)


def with_last_click(demo: Demo) -> None:
    """A click that changes nothing is a slip in a row's work, but may be all that a sentence asks for."""
    clicks = [action for action in demo.actions if action.kind == "click" and action.node]
    done = {action for move in demo.moves for action in move.actions}
    focused = [event.node for event in demo.trace.events if event.type == "focus"]
    if (
        focused
        and not demo.actions
        and (last_look := _last_look(demo))
        and (field := last_look.get(focused[-1]))
    ):
        clicks = [Action(0, "click", Event("down", node=field.id), field, last_look)]
    if not clicks or clicks[-1] in done or any(move.verb in ENTERING for move in demo.moves):
        return
    last = clicks[-1]
    assert last.node is not None
    is_undone = last.id in demo.trace.corrections.undone
    if not is_undone and (
        not demo.moves or (last.id > demo.moves[-1].id and last.node.end - last.node.index < 3)
    ):
        node = last.node if is_field(last.node) else pressable(last.node)
        demo.moves.append(Said.like(Move.of("click", last, node)))


def mark_interruptions(demo: Demo) -> None:
    """Something came up that no click had asked for, and the work went on where it was once that had gone."""
    first = next((action.snapshot for action in demo.actions if action.node), None)
    for before, move, after in zip([None, *demo.moves], demo.moves, demo.moves[1:], strict=False):
        if move.verb != "click" or first is None or after.node is None or move.last.writes or move.loads_page:
            continue
        unasked = before is None or (before.verb in ENTERING and not before.requests)
        since = before.actions[0].snapshot if before else first
        is_new = appeared(move.element, first) or appeared(move.element, since)
        was_stuck = (field := move.snapshot.get(after.element.id)) is not None and field.disabled
        goes_back = after.verb in ENTERING and not appeared(after.element, move.snapshot)
        if unasked and vanished(move.element, move.last) and move.element.role == "button":
            move.dismisses = True if was_stuck or (is_new and goes_back and before is not None) else None
    for move in demo.moves:
        is_icon = move.node is not None and not move.element.words and "x" not in hints(move.element)
        if move is demo.moves[-1] or (is_icon and "close" not in hints(move.element)):
            move.dismisses = False
    work = [move for move in demo.moves if not move.dismisses]
    # What was being typed when it came up is typed again.
    cut_short = [
        one for one, again in pairwise(work) if one.verb == again.verb == "fill" and one.same_element(again)
    ]
    demo.moves = [move for move in demo.moves if move not in cut_short]


def pager_on(move: Move) -> Pager | None:
    return move.snapshot.remember("pager", lambda: find_pager(move.snapshot))


def turns_the_page(move: Move) -> bool:
    node, pager = move.element, pager_on(move)
    if pager is None or any(outer.role == "tab" for outer in upwards(node, 3)):
        return False
    beside = any(outer.holds(node) for outer in upwards(pager.node, 3))
    return pager.node.holds(node) or node.holds(pager.node) or (beside and node.words.isdecimal())


def _shows_what_is_beside(move: Move) -> bool:
    after = move.last.after
    now = move.last.later(move.element)
    if after is None or now is None or not now.seen:
        return False
    beside = (
        child
        for outer in upwards(now, 3)[:2]
        if outer.parent
        for child in (*outer.children, *outer.parent.children)
    )
    return any(one.seen and appeared(one, move.snapshot) and one.index > now.index for one in beside)


def opens(move: Move) -> bool:
    """Whether the click only changes what is in view."""
    if move.verb != "click" or move.last.writes:
        return False
    stated = any(
        one.role == "tab" or one.tag == "summary" or {"aria-expanded", "aria-haspopup"} & one.attrs.keys()
        for one in upwards(move.element, 3)
    )
    return stated or _shows_what_is_beside(move)


def _was_hidden(node: Node, earlier: Move) -> bool:
    return earlier.snapshot.get(node.id) is not None


def drop_searching(demo: Demo) -> None:
    """The tabs, sections and pages through which the teacher looked for what the sentence names."""
    for move in list(demo.moves):
        if move not in demo.moves or move.node is None or not move.sure.keys() & {"words", "key", "nth"}:
            continue
        search: list[Said] = []
        for earlier in reversed(demo.moves[: demo.moves.index(move)]):
            own = {mention.span for mention in earlier.sure.values()} - {
                one.span for one in move.sure.values()
            }
            if earlier.verb != "click" or earlier.dismisses or ("words" in earlier.sure and own):
                break
            if not (turns_the_page(earlier) or opens(earlier)):
                break
            search.append(earlier)
        pages = list(filter(turns_the_page, search))
        parts = [one for one in search if one not in pages]
        # One tab that brings its content when it is opened may as well be a step of the job.
        if len(parts) == 1 and not _was_hidden(move.element, parts[0]):
            parts = []
        move.paged = bool(pages) or (move.record is not None and pager_on(move) is not None)
        move.opened = parts[0].element if parts else None
        demo.moves = [one for one in demo.moves if one not in (*pages, *parts)]


def join_repeated(demo: Demo) -> None:
    """One control, clicked again and again until the next move's element shows."""
    for first in list(demo.moves):
        if first not in demo.moves or first.verb != "click":
            continue
        rest = demo.moves[demo.moves.index(first) :]
        count = next(
            (at for at, move in enumerate(rest) if move.verb != "click" or not first.same_element(move)), 0
        )
        goal = rest[count].node if count > 1 else None
        if (
            goal
            and appeared(goal, rest[count - 1].snapshot)
            and not any(one.last.writes for one in rest[:count])
        ):
            first.repeated = True
            demo.moves = [move for move in demo.moves if move not in rest[1:count]]
