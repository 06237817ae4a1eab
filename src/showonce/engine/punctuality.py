"""Whether an empty value on an item's page is worth waiting for."""

from collections import Counter
from collections.abc import Iterable, Mapping

_PROOFS = 3


class Punctuality:
    """What a run has seen of how some picks' values arrive. One that is late once is always waited for."""

    def __init__(self) -> None:
        self._at_once: Counter[str] = Counter()
        self._in_vain: Counter[str] = Counter()
        self._was_late = False

    def note(self, first: Mapping[str, str], last: Mapping[str, str]) -> None:
        """The values at the first look at a page, and in the end."""
        self._was_late |= first != last
        for name, value in last.items():
            (self._at_once if value else self._in_vain)[name] += 1

    def stay_empty(self, names: Iterable[str]) -> bool:
        """Each has come with the page whenever it came, and never after a wait."""
        proofs = (min(self._at_once[name], self._in_vain[name]) for name in names)
        return not self._was_late and all(count >= _PROOFS for count in proofs)
