"""A text as words that carry their senses, so that "How tall" meets "Height" and "stole" meets "Stolen"."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.resources import files

from showonce.meaning.names.spellings import tokens, word_set

_WORD = re.compile(
    r"(?<=\S)['’](?:s|d|ll|re|ve|m)\b|\d+(?:[.,:]\d+)*(?:st|nd|rd|th)?"
    r"|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|['’](?!(?:s|d|ll|re|ve|m)\b)(?=\w))*[+#]*|[%<>=$€£¥≠≤≥]",
    re.IGNORECASE,
)
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_IRREGULAR = dict(
    pair.split(">")
    for pair in word_set(
        """won>win lost>lose drew>draw drawn>draw stole>steal stolen>steal struck>strike wrote>write
        written>write made>make took>take taken>take got>get gotten>get gave>give given>give came>come
        went>go gone>go goes>go paid>pay sold>sell bought>buy built>build began>begin begun>begin ran>run
        held>hold led>lead spent>spend spoke>speak spoken>speak sang>sing sung>sing taught>teach
        threw>throw thrown>throw caught>catch drove>drive driven>drive brought>bring sent>send stood>stand
        fell>fall died>die tied>tie men>man women>woman children>child feet>foot shown>show known>know
        using>use used>use aged>age owed>owe added>add"""
    )
)
_BRITISH = re.compile(r"(?<=\w\w[bt])re(?=s?$)|(?<=\w{3})our|(?<=\w{4})is(?=e[sd]?$|ation)")
_AMERICAN = {"re": "er", "our": "or", "is": "iz"}
# Their endings are no inflections.
_WHOLE = word_set(
    """news seconds times series species goods sales hours earnings takings united founded speed building"""
)

# Words that carry no condition. "And", "not", "per", "will" and "why" are absent on purpose.
FILLERS = word_set(
    """a an the of for in on at by to from with as among amongst within into across 's 'd 're 've 'm is
    are was were be been being am do does did done has have had having what whats which who whos whom
    whose how that this these those there here it its his her their he she they them i im id me we us our
    you your can would please pls plz kindly thanks thank thx hi hello hey ok okay so just exactly actually
    really again currently now um uh well tell know happen any"""
)


@dataclass(frozen=True)
class Term:
    word: str
    start: int
    end: int
    written: str
    senses: frozenset[str]
    """Its stem, and the lines of the thesaurus that hold it, alone or with its neighbours."""
    is_filler: bool = False

    @property
    def stem(self) -> str:
        return stem(self.word)

    def meaning(self, *more: str) -> "Term":
        return replace(self, senses=self.senses.union(more))


@dataclass
class Thesaurus:
    senses: defaultdict[tuple[str, ...], set[str]] = field(default_factory=lambda: defaultdict(set))
    abbreviations: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    companions: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    sections: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def sense(name: str) -> str:
    """The sense of the thesaurus line that begins with these words."""
    return f"#{name}"


def senses_of(names: str) -> frozenset[str]:
    return frozenset(sense(name.replace("_", " ")) for name in names.split())


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    if word in _WHOLE or word in FILLERS or not word.isalpha():
        return word
    word = _BRITISH.sub(lambda found: _AMERICAN[found[0]], word)
    if word in _IRREGULAR:
        word = _IRREGULAR[word]
    elif len(word) > 4 and word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    else:
        if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
            word = word[:-1]
        if (cut := re.fullmatch(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)", word)) and len(cut[1]) > 2:
            word = re.sub(r"([^lsfz])\1$", r"\1", cut[1])
    # "Rate" and "rated" lose their e alike. After one short syllable it stays: a plane is no plan.
    return re.sub(r"(?<=...)(?:e|(?<=[^aeiou])y)$", lambda end: "i" * (end[0] == "y"), word)


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


@cache
def thesaurus() -> Thesaurus:
    book, section = Thesaurus(), ""
    for line in files(__package__).joinpath("thesaurus.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            alike, _, along = (part.strip().split(", ") for part in line.partition("|"))
            name = sense(alike[0] if section != "deeds" else f"to {alike[0]}")
            book.sections[section].add(name)
            for entry in alike:
                if entry.isupper():
                    book.abbreviations[entry.lower()].add(name)
                else:
                    book.senses[tuple(map(stem, entry.split()))].add(name)
            for entry in filter(None, along):
                phrase = tuple(map(stem, entry.split()))
                book.companions[name].add(" ".join(phrase))
                if len(phrase) > 1:
                    book.senses[phrase].add(" ".join(phrase))
    return book


def _plain(written: str) -> str:
    return "'" * (written[0] in "'’") + ("".join(tokens(written)) or written)


@lru_cache(maxsize=4000)
def words_of(text: str) -> tuple[Term, ...]:
    """Each word by itself."""
    book, found = thesaurus(), list[Term]()
    for match in _WORD.finditer(text):
        word = _plain(match[0])
        senses = {stem(word), *book.senses.get((stem(word),), ())}
        # "US", "IT" and the "A" of "Vitamin A" are no small words.
        stands_out = (
            match[0].isupper() and word != "i" and not text.isupper() and (len(word) > 1 or bool(found))
        )
        is_filler = word in FILLERS and not stands_out
        for short in {word, word.removesuffix("s")} if not is_filler else ():
            senses |= book.abbreviations.get(short, set()) if len(short) > 1 else set()
        found.append(Term(word, match.start(), match.end(), match[0], frozenset(senses), is_filler))
    return tuple(found)


def with_phrases(terms: list[Term], *, deeds: bool = False) -> list[Term]:
    """Give each word the senses of the phrases that it is part of, with or without fillers between.

    Only in an instruction does "new" mean to create, so it is `deeds` that keeps such senses.
    """
    known, terms = thesaurus().senses, list(terms)
    for places in (range(len(terms)), [at for at, term in enumerate(terms) if not term.is_filler]):
        row = [terms[at].stem for at in places]
        for size in (2, 3):
            for start in range(len(row) - size + 1):
                for at in places[start : start + size] if tuple(row[start : start + size]) in known else ():
                    terms[at] = terms[at].meaning(*known[tuple(row[start : start + size])])
    unwanted = set() if deeds else thesaurus().sections["deeds"]
    return [
        replace(term, senses=term.senses - unwanted) if term.senses & unwanted else term for term in terms
    ]


def terms_of(text: str) -> list[Term]:
    """The words of a heading or a phrase, which may be written like `startDate` or `start_date`."""
    return with_phrases(list(words_of(_CAMEL.sub(" ", text))))


def companions_of(senses: frozenset[str]) -> set[str]:
    return {word for one in senses for word in thesaurus().companions.get(one, ())}


def is_listed(term: Term) -> bool:
    """Whether the thesaurus knows the word, and so knows what it does not mean."""
    return any(one.startswith("#") for one in term.senses)
