"""Mending slips in a request, towards the words of the page."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from showonce.meaning import english
from showonce.meaning.model import is_common_word
from showonce.meaning.phrases import stem

_LEAST_FOR_TWO_SLIPS = 7  # letters
# Ways in which one word is spelt twice: British and American, and a letter doubled or not.
_VARIANTS = {
    r"our": "or",
    r"re$": "er",
    r"iz": "is",
    r"ey$": "ay",
    r"(?<=t)y(?=r)": "i",
    r"gue$": "g",
    r"mme$": "m",
    r"(.)\1": r"\1",
}


class Spelling:
    """The words of one page."""

    def __init__(self, texts: Iterable[Sequence[str]]) -> None:
        self._words: set[str] = set()
        self._joined: dict[str, tuple[str, str]] = {}
        for tokens in texts:
            self._words.update(filter(str.isalpha, tokens))
            self._joined.update({a + b: (a, b) for a, b in pairwise(tokens) if (a + b).isalpha()})
        self._stems = set(map(stem, self._words))
        self._known = sorted(self._words | english.OFTEN_MISSPELT | self._joined.keys())

    def mend(self, tokens: Sequence[str]) -> list[str]:
        """The tokens as the page spells them. A word with two near ones stays as it is."""
        mended: list[str] = []
        for token in tokens:
            if mended and mended[-1] + token in self._words and mended[-1] + token not in self._joined:
                mended[-1] += token  # "check out" for "Checkout"
                continue
            if token.startswith("un") and stem(token[2:]) in self._stems and stem(token) not in self._stems:
                mended += ["non", token[2:]]
                continue
            if token.isalpha() and len(token) > 2 and token not in self._words and not self._is_form(token):
                token = token if token in self._joined else self._nearest(token, tokens)
            mended.extend([token] if token in self._words else self._joined.get(token, [token]))
        return mended

    def _is_form(self, word: str) -> bool:
        """Whether it is another form of a word of the page. A slip may have such a stem by chance."""
        return stem(word) in self._stems and (_is_word(word) or word.endswith(("s", "ed", "ing")))

    def _nearest(self, word: str, beside: Sequence[str]) -> str:
        near = process.extract(word, self._known, scorer=OSA.distance, score_cutoff=3, limit=None)
        slips = [
            (distance, other) for other, distance, _ in near if self._is_slip(word, other, distance, beside)
        ]
        best = [other for distance, other in slips if distance == slips[0][0]]
        return best[0] if len(set(map(stem, best))) == 1 else word

    def _is_slip(self, word: str, other: str, distance: int, beside: Sequence[str]) -> bool:
        company = any(a + other in self._joined or other + a in self._joined for a in beside)
        if _is_word(word):
            # "Diner" is "dinner" only after "gala". "Beef" is never "beet".
            doubled = _undoubled(word) == _undoubled(other)
            if len(other) < 4 and len(word) != len(other):  # "off" is not "of", nor "four" "for"
                return False
            if company and distance == 1 and len(other) > len(word) > 4 and _sound(word) == _sound(other):
                return True  # "carmel syrup"
            return _variant(word) == _variant(other) and (company or not doubled)
        if distance == 1 and len(other) > 3:
            return word[0] == other[0] or word[1::-1] == other[:2] or _sound(word) == _sound(other)
        # Two changed consonants make another word: "prednisolone" is not "prednisone".
        long = len(other) >= _LEAST_FOR_TWO_SLIPS - 2 * company and distance <= 2 + (
            company and len(other) > 7
        )
        return long and word[0] == other[0] and _sound(word) == _sound(other)


def _is_word(word: str) -> bool:
    return is_common_word(word) or (word[-1] == "s" and len(word) > 4 and is_common_word(word[:-1]))


def _variant(word: str) -> str:
    word = word.removesuffix("s") if not word.endswith("ss") else word
    for pattern, plain in _VARIANTS.items():
        word = re.sub(pattern, plain, word)
    return word


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _sound(word: str) -> str:
    """The consonants, roughly as they are heard."""
    heard = re.sub(r"c(?=[eiy])|z", "s", word.replace("ph", "f").replace("ght", "t")).replace("c", "k")
    return re.sub(r"[aeiouyh]", "", _undoubled(heard))
