"""Finding the new rows that look like rows which have left the sheet, in linear time.

1. Reduce each cell to a loose form, without letter case, punctuation or the spelling of numbers and dates.
2. Pair the rows whose loose forms are equal.
3. Score each other new row against a few candidates: the old rows with which it shares the most rare
   values, and the one that stood on its line. The best scores are paired first.
4. Pair what is left where all cells but one are equal. This serves rows that have no rare value.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

# A value that more old rows than this share says little about any of them.
RARE = 12
CANDIDATES = 4
# A slip of the keyboard changes at most two letters, and at most one in four.
TYPO_EDITS, LETTERS_PER_EDIT = 2, 4

_DATE = re.compile(r"(\d{1,4})[-/.] ?(\d{1,2})[-/.] ?(\d{1,4})(?:[ t]0?0:00(?::00)?)?")
_NUMBER = re.compile(r"\W*?(-?)\W*?([1-9]\d{0,2}(?:[., '’]\d{3})+|\d+)(?:[.,](\d+))?\W*")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_NOT_DIGITS = re.compile(r"\D+")


@dataclass(frozen=True, slots=True)
class Likeness:
    """How like an old row a new one is."""

    score: float
    """The share of filled cells that agree. A cell with a typo counts half."""
    only_typos: bool
    """No cell differs by more than a typo."""
    telling: bool
    """They agree in a value that no other row of the sheet has."""
    same_line: bool

    @property
    def respelled(self) -> bool:
        return self.score == 1

    @property
    def striking(self) -> bool:
        """Enough to suspect a correction with no other evidence."""
        return self.respelled or (self.score > 1 / 2 and self.telling)

    @property
    def plausible(self) -> bool:
        """Enough to suspect a correction in a sheet that is known to be an edit of the old one."""
        clues = self.only_typos + self.telling + self.same_line
        return (
            self.score > 1 / 2 or (self.score == 1 / 2 and clues >= 1) or (self.score >= 1 / 4 and clues >= 2)
        )


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: Sequence[str]


@lru_cache(maxsize=2**14)
def loose(cell: str) -> str:
    """A form that survives re-saving. It may join different values: that costs a question, never a row."""
    text = unicodedata.normalize("NFKD", cell).casefold().strip()
    if date := _DATE.fullmatch(text):
        return "/".join(sorted(part[-2:].zfill(2) for part in date.groups()))
    if number := _NUMBER.fullmatch(text):
        sign, whole, fraction = number.groups("")
        return f"{sign}{_NOT_DIGITS.sub('', whole).lstrip('0')}.{fraction.rstrip('0')}"
    return _NOT_ALPHANUMERIC.sub("", text) or text


def find(
    new: Mapping[int, Row], old: Sequence[Row], unique: Callable[[int, str], bool]
) -> dict[int, tuple[int, Likeness]]:
    """Pair new rows, one to one, with plausible places in `old`. Of equally like ones, the earlier wins.

    `unique` says whether only one row of the sheet has this cell in this position.
    """
    old_forms = [tuple(map(loose, row.cells)) for row in old]
    forms = {key: tuple(map(loose, row.cells)) for key, row in new.items()}
    found: dict[int, tuple[int, Likeness]] = {}
    taken: set[int] = set()

    def compare(key: int, place: int) -> Likeness:
        filled = agree = typos = 0
        telling = False
        for at, (ours, theirs) in enumerate(zip(forms[key], old_forms[place], strict=True)):
            filled += bool(ours or theirs)
            if ours != theirs:
                typos += _typo(ours, theirs)
            elif ours:
                agree += 1
                telling = telling or unique(at, new[key].cells[at])
        score = (agree + typos / 2) / filled if filled else 1
        return Likeness(score, agree + typos == filled, telling, new[key].line == old[place].line)

    def accept(key: int, place: int, likeness: Likeness) -> None:
        if likeness.plausible and key not in found and place not in taken:
            found[key] = place, likeness
            taken.add(place)

    def index(tokens: Callable[[tuple[str, ...]], Iterator[Hashable]]) -> dict[Hashable, list[int]]:
        places: dict[Hashable, list[int]] = defaultdict(list)
        for place in reversed(range(len(old))):
            if place not in taken:
                for token in tokens(old_forms[place]):
                    places[token].append(place)
        return places

    def pair_by(tokens: Callable[[tuple[str, ...]], Iterator[Hashable]]) -> None:
        places = index(tokens)
        for key, form in forms.items():
            for token in tokens(form) if key not in found and len(taken) < len(old) else ():
                bucket = places.get(token)
                while bucket and bucket[-1] in taken:
                    bucket.pop()
                if bucket:
                    accept(key, bucket[-1], compare(key, bucket[-1]))

    pair_by(lambda form: iter([form]))

    rare = {token: places for token, places in index(_values).items() if len(places) <= RARE}
    on_line = {old[place].line: place for place in reversed(range(len(old)))}
    scored = []
    for key, form in forms.items():
        if key in found:
            continue
        shared = [place for token in _values(form) for place in rare.get(token, ())]
        candidates = (
            {place for place, _ in Counter(sorted(shared)).most_common(CANDIDATES)} if shared else set()
        )
        if new[key].line in on_line:
            candidates.add(on_line[new[key].line])
        scored += [(key, place, alike) for place in candidates if (alike := compare(key, place)).plausible]
    scored.sort(key=lambda pair: (-pair[2].score, not pair[2].same_line, pair[1]))
    for key, place, likeness in scored:
        accept(key, place, likeness)

    pair_by(_all_but_one)
    return found


def _values(form: tuple[str, ...]) -> Iterator[Hashable]:
    yield from ((at, cell) for at, cell in enumerate(form) if cell)
    if len(form) <= 2:
        # So short a row may have no cell intact, but a typo leaves one end of a cell as it was.
        for at, cell in enumerate(form):
            yield at, "starts", cell[:3]
            yield at, "ends", cell[-3:]


def _all_but_one(form: tuple[str, ...]) -> Iterator[Hashable]:
    hashes = [hash(cell) for cell in enumerate(form)]
    total = sum(hashes)
    return (total - one for one in hashes)


def _typo(ours: str, theirs: str) -> bool:
    """Other digits are never a typo: "Order 17" and "Order 18" are two orders."""
    edits = min(TYPO_EDITS, max(len(ours), len(theirs)) // LETTERS_PER_EDIT)
    if OSA.distance(ours, theirs, score_cutoff=edits) > edits:
        return False
    return _NOT_DIGITS.sub("", ours) == _NOT_DIGITS.sub("", theirs)
