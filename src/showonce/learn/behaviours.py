"""What a demonstration shows about how an element is worked."""

from showonce.learn.aiming import Aimer
from showonce.learn.moves import ENTERING, Move
from showonce.page.describing import stable_classes
from showonce.program.targets import Target
from showonce.values.sameness import bare, same_value


def behaviour(move: Move, aimer: Aimer) -> dict[str, object]:
    """What the target must say about how the element is worked."""
    parts = {}
    for name, (node, snapshot) in move.parts.items():
        if name == "option":
            parts[name] = Target(role=node.role, tag=node.tag, classes=stable_classes(node)[:1])
        else:
            parts[name] = aimer.place(node, snapshot).target if name == "to" else aimer.part(node, snapshot)
    shown = move.last.shown if move.verb == "fill" else None
    after = move.last.after
    hidden = (
        [node.value or "" for node in after.nodes if node.tag in ("input", "textarea") and not node.seen]
        if after
        else []
    )
    return {
        "widget": move.widget,
        "several": move.several,
        "parts": parts,
        "window": move.window,
        "typed": move.typed and (move.verb in ENTERING),
        "secret": move.element.secret,
        "unreadable": move.unreadable,
        "reformats": shown is not None
        and not same_value(move.value, shown)
        and same_value(move.value, shown, reformats=True),
        "copies": move.widget == "editor"
        and any(bare(move.value.split("\n")[0])[:10] in bare(text) for text in hidden),
        "loads": bool(move.requests)
        and not move.commits
        and (move.last.node is move.node or move.verb not in ENTERING)
        and move.widget not in ("list", "chooser"),
    }
