"""A sentence that is a wording, word for word, with other values."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from showonce.meaning.wording.model import Reading, Wording
from showonce.meaning.wording.values import Value, value_of
from showonce.program.template import Slot, parse

_ENDINGS = "?.! "
_MOST_CUTS = 30


@lru_cache(maxsize=1000)
def _parts(template: str) -> tuple[re.Pattern[str] | Slot, ...]:
    def pattern(text: str) -> re.Pattern[str]:
        escaped = re.escape(re.sub(r"\s+", " ", text))
        return re.compile(re.sub('["“”]', '["“”]', re.sub("['’]", "['’]", escaped)), re.IGNORECASE)

    parts = parse(template.strip().rstrip(_ENDINGS))
    return tuple(part if isinstance(part, Slot) else pattern(part) for part in parts)


def _fits(text: str, parts: Sequence[re.Pattern[str] | Slot]) -> bool:
    """A quick test that spares `_cuts` a long search in vain."""
    at = 0
    for part in parts:
        if not isinstance(part, Slot):
            if not (fixed := part.search(text, at)):
                return False
            at = fixed.end()
    return True


def _cuts(text: str, at: int, parts: Sequence[re.Pattern[str] | Slot]) -> Iterator[list[tuple[str, str]]]:
    """Each way to share the text out among the slots. A value may hold the words that follow its slot."""
    if not parts:
        yield from [[]] * (not text[at:].strip(_ENDINGS))
    elif not isinstance(part := parts[0], Slot):
        if fixed := part.match(text, at):
            yield from _cuts(text, fixed.end(), parts[1:])
    elif len(parts) == 1:
        # The stop may be the sentence's or the name's: "V Guerrero Jr."
        for value in dict.fromkeys((text[at:].removesuffix("?").strip(), text[at:].rstrip(_ENDINGS))):
            yield from [[(part.name, value)]] * bool(value)
    elif not isinstance(following := parts[1], Slot):
        end = at
        while fixed := following.search(text, end + 1):
            end = fixed.start()
            for rest in _cuts(text, fixed.end(), parts[2:]):
                yield [(part.name, text[at:end].strip()), *rest]


def exact_readings(sentence: str, wording: Wording, index: int, *, paraphrase: bool) -> list[Reading]:
    found: dict[tuple[str, ...], Reading] = {}
    parts = _parts(wording.text)
    if not _fits(sentence, parts):
        return []
    for cut in islice(_cuts(sentence, 0, parts), _MOST_CUTS):
        values: dict[str, Value] = {}
        for name, words in cut:
            value = value_of(
                words, wording.parameters[name], paraphrase=paraphrase, joined=wording.acts is False
            )
            if value is None or values.setdefault(name, value) != value:
                break
        else:
            cost = sum(value.cost for value in values.values())
            unknown = tuple(name for name, value in values.items() if not value.known)
            reading = Reading(
                index, {name: value.text for name, value in values.items()}, cost, True, unknown
            )
            key = tuple(words.rstrip(_ENDINGS) for _, words in cut)
            if key not in found or cost < found[key].cost or (cost == found[key].cost and cost > 0):
                found[key] = reading
    return list(found.values())
