"""The habits of writing that a whole column shares: date order and decimal mark."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, TypeVar

from showonce.errors import ShowonceError

DateOrder = Literal["day first", "month first"]
DecimalMark = Literal["point", "comma"]

_Convention = TypeVar("_Convention", DateOrder, DecimalMark)
_Value = TypeVar("_Value")


class Ambiguous(ShowonceError):
    """A column's cells do not prove its convention, or prove both."""

    def __init__(self, message: str, *, example: str, contradictory: bool = False) -> None:
        super().__init__(message)
        self.example = example
        """A cell that can be read both ways, or the first one that contradicts an earlier cell."""
        self.contradictory = contradictory


def choose(readings: Mapping[_Convention, _Value], convention: _Convention | None) -> _Value | None:
    """The reading under a convention. Without one, the reading on which all conventions agree."""
    if convention is not None:
        return readings.get(convention)
    values = set(readings.values())
    return values.pop() if len(values) == 1 else None


def settle(
    cells: Iterable[str],
    read: Callable[[str], Mapping[_Convention, object]],
    wording: Mapping[_Convention, str],
) -> _Convention | None:
    """The convention that the cells prove, or None if it makes no difference to any of them."""
    proofs: dict[_Convention, str] = {}
    undecided = None
    for cell in dict.fromkeys(cells):
        readings = read(cell)
        if len(readings) == 1:
            proofs.setdefault(next(iter(readings)), cell)
        elif undecided is None and len(set(readings.values())) > 1:
            undecided = cell
    if len(proofs) > 1:
        (one, earlier), (other, later) = proofs.items()
        raise Ambiguous(
            f'"{earlier}" has {wording[one]}, but "{later}" has {wording[other]}. '
            "Write the whole column one way.",
            example=later,
            contradictory=True,
        )
    if not proofs and undecided is not None:
        either = " or ".join(wording.values())
        raise Ambiguous(
            f'"{undecided}" could have {either}, and no other cell says which.', example=undecided
        )
    return next(iter(proofs), None)
