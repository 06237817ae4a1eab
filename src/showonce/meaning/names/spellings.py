"""The ways in which people shorten, lengthen and respell a name without meaning another one."""

import re
import unicodedata
from collections.abc import Hashable
from functools import lru_cache

from showonce.values.dates import parse_date
from showonce.values.ordinals import parse_count, parse_ordinal


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "C++", "C#", "A-", "-5" and "1.5" are not "C", "A", "5" and "15".
_TOKEN = re.compile(r"(?<![\w)])-?\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*|[^\W\d_]+(?:[+#]+|-(?!\S))?|[%+]")
# Letters that Unicode does not take apart into a plain letter and an accent.
_LETTERS = str.maketrans(
    {"ð": "d", "đ": "d", "þ": "th", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "ı": "i", "&": " and "}
    | dict.fromkeys("'’ʼ®™", "")
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_PARTS = re.compile(r"[()\[\]|•·]| [-–—] |: ")
_DASH = re.compile(r" [-–—] ")
_SPELT_OUT = {
    "st": "saint",
    "mt": "mount",
    "ft": "fort",
    "utd": "united",
    "usa": "united states",
    "uk": "united kingdom",
    "univ": "university",
    "junior": "jr",
    "senior": "sr",
}
_ORNAMENTS = word_set("the mr mrs ms dr prof inc ltd llc plc gmbh corp co fc afc")
_PARTICLES = word_set("van von der den de del da di du la le al el bin of the and at vs vs.")
_GENERATIONS = frozenset({"jr", "sr"})
# Without one of these a name is that of something else: Virginia, Mexico, the iPhone 15, Dune.
_QUALIFIERS = word_set(
    """north south east west northern southern eastern western central new old upper lower great greater
    little equatorial democratic united saint american british french pro max plus mini ultra lite air xl
    se ii iii iv vi vii viii part vol volume chapter episode season returns two three not non no anti un
    without ex former vice deputy assistant women womens reserves youth amendment amended"""
)
_PLACES = word_set("city state island islands county republic beach river lake")
# So many words in a row name a long title.
_ENOUGH_OF_A_TITLE = 3
_LONGEST_VALUE = 40


@lru_cache(maxsize=20_000)
def tokens(text: str) -> tuple[str, ...]:
    """The words and numbers of a text, without case, accents or punctuation."""
    text = text.casefold().translate(_LETTERS)
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return tuple(_TOKEN.findall(text))


def numbers_in(words: tuple[str, ...]) -> list[str]:
    return [word for word in words if word[-1].isdigit()]


def essential(words: tuple[str, ...]) -> list[str]:
    """The words that a name must have, in full or as an initial, to be what was said."""
    return [word for word in _core(words) if (len(word) > 1 or word.isdigit()) and word not in _GENERATIONS]


def value_in(text: str) -> Hashable:
    """The date or the number that a text is, so that "3 May 2024" names "2024-05-03". Otherwise None."""
    if len(text) > _LONGEST_VALUE or re.match(r"0\d+$|\+", text):
        return None
    if text.isalpha() or re.fullmatch(r"\d+(?:st|nd|rd|th)", text):
        number = parse_count(text) or parse_ordinal(text)
        return str(number) if number and number > 0 else None
    if re.fullmatch(r"\d+|\d{1,3}(?:,\d{3})+", text):
        return text.replace(",", "")
    return parse_date(text, None) if any(map(str.isdigit, text)) else None


def keys_of(name: str) -> set[str]:
    """The words by which a name is found."""
    words = tokens(name)
    return {*words, *_core(words), "".join(words), _initials(name).lower()} - {""}


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isupper())


def is_same_name(said: str, name: str) -> bool:
    """Equal but for accents, punctuation and spaces, or as "Ada Lovelace" and "Lovelace, Ada" are."""
    ours, theirs = tokens(said), tokens(name)
    if not ours or numbers_in(ours) != numbers_in(theirs):
        return False
    return any("".join(one) == "".join(other) for one in _orders(said) for other in _orders(name))


def _orders(text: str) -> list[tuple[str, ...]]:
    family, comma, given = text.partition(", ")
    return [tokens(text), *[tokens(f"{given} {family}")] * bool(comma)]


def _core(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(" ".join(_SPELT_OUT.get(word, word) for word in words if word not in _ORNAMENTS).split())


def is_with_generation(said: str, name: str) -> bool:
    """A page that cuts names down to "V Guerrero" may drop the "Jr." too."""
    ours, theirs = tokens(said), tokens(name)
    if len(ours) < 3 or ours[-1] not in _GENERATIONS or _GENERATIONS.intersection(theirs):
        return False
    return len(theirs[0]) == 1 and _is_person(ours[:-1], theirs, name)


def is_short_for(said: str, name: str) -> bool:
    """Whether the words are the name with initials for words, or with something inessential left out."""
    ours = _core(tokens(said))
    if not any(len(word) > 1 for word in ours):
        return False
    if len(said) > 1 and said == _initials(name) and all(len(word) > 1 for word in name.split()):
        return not numbers_in(tokens(name))
    if re.fullmatch(rf"[A-Z]*[-#_ ]?{re.escape(said)}", name) and said.isdigit() and len(said) > 2:
        return True  # Invoice 1042 is INV-1042.
    parts = [part for part in _PARTS.split(name) if tokens(part)]
    for at, part in enumerate(parts if len(parts) > 1 else ()):
        others = {word for other in parts[:at] + parts[at + 1 :] for word in tokens(other)}
        # "China" and "CHN" both name "China (CHN)", but "1999" does not name "The Matrix (1999)".
        # After a dash comes a branch or an edition, unless a number has already told the record apart.
        is_whole = (at == 0 or not ours[0].isdigit()) and (numbers_in(ours) or not _DASH.search(name))
        if is_whole and not others & _QUALIFIERS and _is_form_of(ours, part):
            return True
    # A few words name a headline. A hospital is not the "Emergency Center at" that hospital.
    is_headline = sum(word.islower() and word not in _PARTICLES for word in name.split()) > 2
    return _is_form_of(ours, name) or (is_headline and _is_part_of_title(ours, _core(tokens(name))))


def _is_form_of(ours: tuple[str, ...], name: str) -> bool:
    for theirs in map(_core, _orders(name)):
        if not _GENERATIONS.intersection(ours):
            theirs = tuple(word for word in theirs if word not in _GENERATIONS)
        if ours == theirs or (not numbers_in(ours + theirs) and _is_person(ours, theirs, name)):
            return True
    return False


def _is_person(ours: tuple[str, ...], theirs: tuple[str, ...], name: str) -> bool:
    """The family names are equal, and the given names agree as far as both go."""
    if ours[-1] in _GENERATIONS and theirs[-1:] == ours[-1:]:
        ours, theirs = ours[:-1], theirs[:-1]
    if not ours or not 1 < len(theirs) <= 4 or len(ours) > len(theirs):
        return False
    if any(word.islower() and word not in _PARTICLES for word in name.split()):
        return False
    if ours == theirs[:1] and len(theirs) == 2 and "-" not in name:
        # "Priya" and "Millbrook" name Priya Raman and Millbrook Rovers.
        return not ({*theirs} - {"united"}) & (_QUALIFIERS | _PLACES) and len(theirs[1]) > 1
    if ours[-1] != theirs[-1]:
        # "Guerrero V" and "Vladimir G." put the initial last.
        return len(ours) == len(theirs) == 2 and (
            (ours[0] == theirs[0] and len(ours[1]) == 1 and _agree(ours[1], theirs[1]))
            or (ours[1] == theirs[0] and len(theirs[1]) == 1 and _agree(ours[0], theirs[1]))
        )
    if len(ours[-1]) < 2:
        return False
    if theirs[-len(ours) :] == ours:
        return theirs[-len(ours) - 1] not in _QUALIFIERS
    given = zip(ours[:-1], theirs[:-1], strict=False)
    left_out = theirs[len(ours) - 1 : -1]
    return len(ours) > 1 and all(_agree(*pair) for pair in given) and all(len(word) == 1 for word in left_out)


def _agree(one: str, other: str) -> bool:
    """Equal, an initial, or cut well short: Vlad is Vladimir, but Paul is not Paula."""
    is_initial = one[0] == other[0] and 1 in (len(one), len(other))
    return one == other or is_initial or (other.startswith(one) and 2 < len(one) < len(other) - 2)


def _is_part_of_title(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    if len(ours) < _ENOUGH_OF_A_TITLE or len(theirs) < len(ours) + 2:
        return False
    for start in range(len(theirs) - len(ours) + 1):
        end = start + len(ours)
        if theirs[start:end] == ours:
            beside = theirs[max(start - 1, 0) : start] + theirs[end : end + 1]
            return not _QUALIFIERS.intersection(beside) and not numbers_in(beside)
    return False
