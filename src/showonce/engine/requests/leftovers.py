"""What a row that stopped had chosen, in case the site keeps a draft and shows it to the next row."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from showonce.engine.stops import Parked

if TYPE_CHECKING:
    from showonce.engine.requests.change import Change
    from showonce.engine.requests.wants import Want
    from showonce.page.options import Option


@dataclass
class Leftovers:
    """Outlives a browser session, since a draft may go with the account."""

    changes: list[Change] = field(default_factory=list)

    def to_undo(self, options: Sequence[Option], wanted: Sequence[Want]) -> list[Want]:
        """What puts this page back, if it has kept all that the stopped row chose on it."""
        now = {option.key: option for option in options}
        here = [change for change in self.changes if change.want.option.key in now]
        undos = []
        for change in here if all(one.holds_in(now[one.want.option.key]) for one in here) else ():
            option = now[change.want.option.key]
            if any(want.option.family == option.family and option.kind != "memo" for want in wanted):
                continue
            if change.undo is None or change.undo.option.key not in now:
                raise Parked(
                    f'The page still has "{option.label}" from a row that stopped, and that cannot be taken '
                    "back. Clear it in the site."
                )
            undos.append(replace(change.undo, option=now[change.undo.option.key]))
        self.changes = [change for change in self.changes if change not in here]
        return undos
