"""Which of many wordings a sentence means, and with which values.

A reading accounts for every word of the sentence: as a value, as a word of the wording or a synonym, or as
a word that carries no condition. Likeness alone is never enough, because "the second most" is very like
"the most".
"""

from collections.abc import Sequence

from showonce.meaning.names.headings import TIE
from showonce.meaning.wording.exact import exact_readings
from showonce.meaning.wording.free import free_readings
from showonce.meaning.wording.model import Parameter, Reading, Wording
from showonce.values.text import squash

__all__ = ["LONGEST", "Parameter", "Reading", "Wording", "choose", "readings", "rivals"]

LONGEST = 1000
"""Characters. A longer sentence has no reading."""
_LONGEST_REWORDED = 400
# A small difference in wording must not choose between two programs.
_CLEARLY_BETTER = 0.5


def readings(sentence: str, wordings: Sequence[Wording]) -> list[Reading]:
    """Best first; none if no wording fits. The model is loaded only if nothing fits without it.

    >>> stat, player = Parameter("heading", ["Hits", "HR"]), Parameter("name", ["R Devers"])
    >>> wording = Wording("How many {stat} did {player} have?", {"stat": stat, "player": player})
    >>> readings("Tell me Devers's homers", [wording])[0].values
    {'stat': 'HR', 'player': 'Devers'}
    """
    sentence = squash(sentence)
    if len(sentence) > LONGEST:
        return []
    found: list[Reading] = []
    for paraphrase in (False, True):
        for index, wording in enumerate(wordings):
            found += exact_readings(sentence, wording, index, paraphrase=paraphrase)
        if not any(reading.cost == 0 for reading in found) and len(sentence) <= _LONGEST_REWORDED:
            for index, wording in enumerate(wordings):
                found += free_readings(sentence, wording, index, paraphrase=paraphrase)
        if any(
            not _has_new_heading(reading, wordings[reading.index])
            for reading in found
            if reading.exact or not reading.unknown
        ):
            break
    best: dict[object, Reading] = {}
    for reading in sorted(found, key=lambda reading: reading.cost):
        best.setdefault((reading.index, *sorted(reading.values.items())), reading)
    return list(best.values())


def _has_new_heading(reading: Reading, wording: Wording) -> bool:
    return any(wording.parameters[name].role == "heading" for name in reading.unknown)


def rivals(found: Sequence[Reading]) -> list[Reading]:
    """The first reading, and those that are about as good."""
    return [
        reading
        for reading in found
        if reading.exact >= found[0].exact
        and reading.cost - found[0].cost <= (TIE if reading.index == found[0].index else _CLEARLY_BETTER)
    ]


def choose(sentence: str, wordings: Sequence[Wording]) -> Reading | None:
    """The one reading that is clearly the best, or None."""
    best = rivals(readings(sentence, wordings))
    return best[0] if len(best) == 1 else None
