"""What a demonstration shows about how an element is worked."""

from showonce.learn.aiming import Aimer
from showonce.learn.gestures.lists import TAG_KEYS
from showonce.learn.moves import ENTERING, Move
from showonce.learn.naming import built_like
from showonce.page.describing import stable_attributes
from showonce.page.widgets import counterpart, hidden_values, other_choices
from showonce.program.targets import Target
from showonce.values.conventions import DateOrder
from showonce.values.dates import date_readings
from showonce.values.sameness import bare, same_value


def _part(name: str, move: Move, aimer: Aimer) -> Target:
    node, snapshot = move.parts[name]
    match name:
        case "option":
            siblings = node.parent.children if node.parent else []
            alike = [one for one in siblings if one.tag == node.tag and one.classes[:1] == node.classes[:1]]
            return built_like(node, *alike)
        case "opener" | "closer":
            return built_like(node).model_copy(
                update={"name": "" if aimer.private(node.words) else node.words}
            )
        case "number" | "scroller":
            return built_like(node).model_copy(update={"attributes": stable_attributes(node, aimer.private)})
        case "to":
            return aimer.place(node, snapshot).target
    # A menu that lies inside its heading is no part of that heading's words while it is closed.
    menu = next((child.text for child in node.children if child.holds(move.element)), "")
    words = node.words.replace(menu, "").strip()
    return aimer.part(node, snapshot).model_copy(update={"name": "" if aimer.private(words) else words})


def _reformats(move: Move) -> bool:
    shown = move.last.shown
    if move.verb != "fill" or shown is None or same_value(move.value, shown):
        return False
    return same_value(move.value, shown, reformats=True)


def _copies(move: Move) -> bool:
    if move.widget != "editor" or move.last.after is None:
        return False
    beginning = bare(move.value.split("\n")[0])[:10]
    return any(beginning in bare(text) for text in hidden_values(move.last.after).values())


def _adds(move: Move) -> bool:
    now = (
        counterpart(move.element, move.last.after)
        if move.several and move.widget in ("list", "tags")
        else None
    )
    return now is not None and bool(other_choices(now, move.values))


def _loads(move: Move) -> bool:
    if move.commits or move.widget in ("list", "chooser"):
        return False
    return bool(move.requests) and (move.last.node is move.node or move.verb not in ENTERING)


def _date_order(move: Move) -> DateOrder | None:
    """The day that was clicked says how the field's 03/04 is to be read."""
    days = [
        one.node.text
        for one in move.actions
        if move.widget == "calendar" and one.node and one.node.text.isdecimal()
    ]
    readings = date_readings(move.value) if days else {}
    fitting = [order for order, moment in readings.items() if moment.day == int(days[-1])]
    return fitting[0] if len(fitting) == 1 else None


def behaviour(move: Move, aimer: Aimer) -> dict[str, object]:
    """What the target must say about how the element is worked."""
    tag_keys = [action.value for action in move.actions if move.widget == "tags" and action.is_key(*TAG_KEYS)]
    return {
        "widget": move.widget,
        "several": move.several,
        "dates": _date_order(move),
        "adds": _adds(move),
        "parts": {name: _part(name, move, aimer) for name in move.parts},
        "window": move.window,
        "typed": move.typed and move.verb in ENTERING,
        "needs_keys": move.verb == "fill" and move.widget is None and move.last.intercepted,
        "searches": move.widget == "list" and any(a.kind == "fill" and a.requests for a in move.actions),
        "tag_key": tag_keys[0] if tag_keys else "Enter",
        "secret": move.element.secret,
        "unreadable": move.unreadable,
        "reformats": _reformats(move),
        "copies": _copies(move),
        "loads": _loads(move),
    }
