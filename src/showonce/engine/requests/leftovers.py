"""What a row that stopped had chosen, in case the site keeps a draft and shows it to the next row."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from showonce.engine.requests.wants import Want
from showonce.engine.stops import Parked
from showonce.page.options import Option


@dataclass(frozen=True)
class Change:
    want: Want
    undo: Want | None
    """None for a button, and for the first radio of its group to be chosen."""

    @classmethod
    def of(cls, want: Want, among: Sequence[Option]) -> "Change":
        option = want.option
        match option.kind:
            case "box":
                return cls(want, Want(option, option.on))
            case "radio":
                was = (other for other in among if other.on and other.family == option.family)
                return cls(want, next(map(Want, was), None))
            case "counter":
                return cls(want, Want(option, option.on, option.count))
            case "text" | "memo":
                return cls(want, Want(option, value=""))
        return cls(want, None)

    def holds_in(self, now: Option) -> bool:
        held = (now.node and now.node.value) or ""
        if now.kind in ("text", "memo"):
            return str(self.want.value) in held
        if now.kind == "date":
            return bool(held) and held != (self.want.option.node and self.want.option.node.value)
        return now.on if now.kind == "button" else Want(now, self.want.on, self.want.value).is_met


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
            undos.append(Want(now[change.undo.option.key], change.undo.on, change.undo.value))
        self.changes = [change for change in self.changes if change not in here]
        return undos
