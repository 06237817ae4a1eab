"""The targets, lists and secrets that the steps of all passes share."""

from dataclasses import dataclass, field

from showonce.learn.moves import Move
from showonce.program import steps as s
from showonce.program.targets import Listing, Target

_IDENTITY = (
    "role",
    "name",
    "tag",
    "attributes",
    "classes",
    "nth",
    "record",
    "path",
    "anywhere",
    "window",
    "framed",
    "widget",
    "pattern",
    "sought",
    "selectors",
    "spare",
    "may_save",
)


def identity(target: Target) -> str:
    return repr([getattr(target, name) for name in _IDENTITY])


@dataclass
class Book:
    """What the steps of all passes share."""

    targets: dict[str, Target] = field(default_factory=dict)
    lists: dict[str, Listing] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)
    """The name of each value that was typed into a password field."""
    taken_names: set[str] = field(default_factory=set)
    _origins: dict[int, tuple[s.Step, Move]] = field(default_factory=dict)

    def enter(self, key: str, target: Target) -> str:
        """The key under which the target now stands: the given one, unless that means another element."""
        for number in range(1, len(self.targets) + 2):
            name = key if number == 1 else f"{key} ({number})"
            known = self.targets.setdefault(name, target)
            if identity(known) == identity(target):
                flags = ("several", "typed", "reformats", "unreadable", "loads", "ends_form")
                self.targets[name] = known.model_copy(
                    update={flag: True for flag in flags if getattr(target, flag)}
                    | {"dates": known.dates or target.dates}
                )
                return name
        raise AssertionError

    def secret_name(self, value: str) -> str:
        names = (f"password_{number}" if number > 1 else "password" for number in range(1, 1000))
        if value not in self.secrets:
            self.secrets[value] = next(
                name for name in names if name not in {*self.secrets.values(), *self.taken_names}
            )
        return self.secrets[value]

    def note(self, step: s.Step, move: Move | None) -> s.Step:
        if move:
            self._origins[id(step)] = step, move
        return step

    def origin(self, step: s.Step) -> Move | None:
        return self._origins[id(step)][1] if id(step) in self._origins else None
