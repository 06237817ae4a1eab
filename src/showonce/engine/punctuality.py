"""Whether an empty value on an item's page is worth waiting for."""

from collections import Counter
from collections.abc import Iterable, Mapping

_PROOFS = 3
_WAITS = 2


class Punctuality:
    """What a run has seen of how some picks' values arrive. One that is late once is always waited for."""

    def __init__(self) -> None:
        self._at_once: Counter[str] = Counter()
        self._in_vain: Counter[bool] = Counter()
        """By whether the page had none of the values. Such a page is given far longer."""
        self._was_late = False

    def note(self, first: Mapping[str, str], last: Mapping[str, str], *, blank: bool) -> None:
        """The values at the first look at a page, and in the end."""
        self._was_late |= first != last
        self._at_once.update(name for name, value in last.items() if value)
        self._in_vain[blank] += not all(last.values())

    def stay_empty(self, names: Iterable[str], *, blank: bool) -> bool:
        """Each has come with the page whenever it came, and waiting has brought none of the picks."""
        is_proved = all(self._at_once[name] >= _PROOFS for name in names)
        return is_proved and self._in_vain[blank] >= _WAITS and not self._was_late
