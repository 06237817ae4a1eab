"""What to tell the user when no element fits a step, or several do."""

from collections.abc import Sequence

from showonce.engine.outcome import asks_for_a_human
from showonce.engine.stops import Failed, HumanNeeded, Parked, Stop
from showonce.page.finding import Query, reading
from showonce.page.healing import heal
from showonce.page.sections import titles
from showonce.page.snapshot import Node, Snapshot

_MOST_SHOWN = 3


def _listed(nodes: Sequence[Node]) -> str:
    def one(node: Node) -> str:
        under = titles(node)
        return f'"{node.words[:60]}"' + (f' under "{under[0]}"' if under else "")

    return ", ".join(map(one, nodes[:_MOST_SHOWN]))


def not_found(snapshot: Snapshot, query: Query, found: Sequence[Node], *, from_row: bool) -> Stop:
    what = f'{query.target.role or "element"} "{query.words}"' + (
        f' in "{query.section}"' if query.section else ""
    )
    if found:
        advice = (
            "Make the row say which one." if from_row else "Add `in:` with the heading above the right one."
        )
        return (Parked if from_row else Failed)(
            f"{len(found)} things fit the {what}: {_listed(found)}. {advice}"
        )
    if asks_for_a_human(snapshot):
        return HumanNeeded()
    if from_row:
        if query.section and query.target.record and not reading(snapshot.nodes, query.section):
            what = f'record "{query.section}"'
        return Parked(f"The page has no {what}. Correct the row, or show what to do with it: teach --extend.")
    fingerprint = query.target.fingerprint
    near = heal(snapshot, fingerprint).candidates if fingerprint else []
    hint = f" Most like it: {_listed(near)}." if near else ""
    return Failed(
        f"The page has no {what}.{hint} If the site has changed, show the job again: teach --extend."
    )
