"""Reading an instruction that is not in a taught wording."""

from collections.abc import Sequence
from typing import NamedTuple

from showonce.program.instructions import Instruction


class Rephrasing(NamedTuple):
    index: int
    values: dict[str, str]
    closeness: float


def rephrasings(sentence: str, wordings: Sequence[Instruction], names: Sequence[str]) -> list[Rephrasing]:
    return []
