"""One thing that a row has chosen on a page, and how it is taken back."""

from collections.abc import Sequence
from dataclasses import dataclass

from showonce.engine.requests.wants import Want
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
