"""Reading a request or a label: its words, which of them are refused, and its amounts."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import takewhile

from showonce.meaning import english
from showonce.meaning.amounts import Amount, read_amount, with_plain_numbers

MORE, LESS = "extra", "light"
_REFUSES, _REFUSING_VERB, _REFUSED = "¬", "⊘", "⌐"
_STOPS = frozenset(",;:?")
_ENDS_REFUSAL = _STOPS | english.REASONS | {"but", "with", "just", "only", "plus"}
# In a label, "Keep", "Love" or "Thank" may be the point. These never are.
_IDLE_IN_LABEL = english.JOINS | english.PLACES | english.ARTICLES | english.IDLE_IN_LABEL
_SPELT_OUT = {
    r"\bw/o(?:ut)?\b": " without ",
    r"\bw/": " with ",
    r"&|(?<=[a-z])\+(?=[a-z])|(?<=[a-z]{4}) '?n'? (?=[a-z]{3})": " and ",
    r"×": " x ",
    r"^ ?[-−](?= ?[^\W\d])|[❌🚫⛔✗✘👎]": " no ",
    r"\b(?:can'?t|cannot)\b": "can not",
    r"\bwon'?t\b": "will not",
    r"\b(do|does|did|is|are|was|were|would|should|could|must|need|have|has)n'?t\b": r"\1 not",
    r"'(?:s|d|ll|m|re|ve)\b": "",
    r"\b(?:no|nr)\. ?(?=\d)|\bnumber (?=\d)|#": " ",
    r"\bn/a\b": "none",
    r"\b(?:(once|twice|times|x) (?:a|per|each)|every) day\b": r"\1 daily",
    r"\b2 ?(?:x|times) (?=daily)": "twice ",
    r"(?<=\w)/(?=[^\W\d])": " or ",
    r"[()\[\]=|!]|\.(?!\d)|\s[-–—]\s": " , ",
}


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    link: str = ""
    """What parts it from the word before: nothing, or the weightiest of the small words between."""
    refused: bool = False
    built_in: bool = False
    """The refusal is part of the word, as in "wireless", and may not be felt as one."""
    idle: bool = False


@dataclass(frozen=True)
class Phrase:
    tokens: tuple[str, ...]
    everything: tuple[Word, ...]
    """The idle words too."""
    amounts: tuple[Amount, ...]
    unsettled: frozenset[str]
    """The words that make it a condition, a question, an open choice or a tangle of refusals."""
    mended: frozenset[str] = frozenset()
    """The tokens that were misspelt."""

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for word in self.everything if not word.idle)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words)

    @cached_property
    def refuses(self) -> bool:
        return any(word.refused != word.built_in for word in self.words)

    @cached_property
    def negative(self) -> bool:
        return any(word.refused for word in self.words)

    @cached_property
    def states(self) -> bool:
        """Whether it tells how things are, which may be a reason for an option or against it."""
        return re.search(english.STATEMENT, self.text) is not None

    @cached_property
    def is_dose(self) -> bool:
        return any(amount.unit in ("mg", "mcg", "μg", "ug", "iu") for amount in self.amounts)

    @cached_property
    def head(self) -> Word | None:
        """The word that says what it is: "rings" in "Onion rings", "soup" in "Soup of the day"."""
        words = [word for word in self.words if word.text not in english.LIGHT_NOUNS]
        return [*words[:1], *takewhile(lambda word: not word.link, words[1:])][-1] if words else None

    @cached_property
    def topic(self) -> str:
        """What it is about, whether wanted or not."""
        return " ".join(word.text for word in self.words)

    @cached_property
    def text(self) -> str:
        return re.sub(r" (?=[,;:?])", "", " ".join(self.tokens))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    import snowballstemmer

    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(english.SAME_WORD.get(word, word)))


def tokens_of(text: str) -> tuple[str, ...]:
    """Lower-case words, numbers and stops. The letter of "A4" or "Vitamin A" stays a capital."""
    text = re.sub(r"(?<=\d)(?=[½¼¾])", " ", text).replace("’", "'").replace("º", "°")
    text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    text = re.sub(r"(?<=[a-z] )A\b(?! [a-z])|\b[Aa](?=-?\d)|(?<=\d)[Aa]\b(?!\.m)|\b[Aa]$", "\0", text.strip())
    text = with_plain_numbers(text.casefold())
    for pattern, plain in _SPELT_OUT.items():
        text = re.sub(pattern, plain, text)
    found = re.findall(
        r"\d+(?:\.\d+)*|°[cf]\b|[^\W\d_]+|[,;:?%°$€£A]|(?<=\w)\+(?!\w)", text.replace("\0", " A ")
    )
    while found and found[-1] == ",":
        found.pop()
    return tuple(found)


def numbers_in(text: str) -> set[int]:
    """The whole numbers that a text says, in figures or in words."""
    return {int(amount.value) for amount in read(tokens_of(text)).amounts if amount.value.denominator == 1}


def read(tokens: Sequence[str], *, label: bool = False) -> Phrase:
    text = " ".join(tokens)
    if not label:
        text = re.sub(rf"\b{english.ASIDE}\b", " ", text)
    unsettled = set(re.findall(rf"\b{english.UNSETTLED}\b", text))
    if not label and re.match(english.QUESTION, text) and "?" in tokens:
        unsettled.add("?")
    words, amounts, tangled = _words(_marked(text).split(), label=label)
    if not any(word.refused for word in words) and (tangled or not words):  # "Take out", "None"
        plain, amounts, _ = _words(text.split(), label=label)
        words, tangled = (plain, False) if all(word.idle for word in words) else (words, tangled)
    return Phrase(
        tuple(tokens), tuple(words), tuple(amounts), frozenset(unsettled | ({"not"} if tangled else set()))
    )


def _marked(text: str) -> str:
    """With one sign for every way to refuse, and one word each for more and less."""
    text = re.sub(rf"\b{english.LESS}\b(?= \w)", LESS, text)
    text = re.sub(rf"\b{english.REFUSING_VERB}(?!\w)", _REFUSING_VERB, text)
    text = re.sub(r"(?<=[a-z]) (?:[,:x] 0)$", " , no", text)
    text = re.sub(
        rf"\b{english.REFUSAL}(?!\w)|^(?:zero|0)(?= [a-z]{{3}})(?! degree| percent)", _REFUSES, text
    )
    text = re.sub(rf"\b{english.MORE}\b", MORE, text)
    text = re.sub(
        r"\b(?:leave|take|pick|turn|switch|keep|shut) ((?:\w+ ){1,4})(?:off|out)\b(?: of)?",
        rf"{_REFUSES} \1 ,",
        text,
    )
    late = (
        rf"(?<=\S )(?<!drop )(?<![\d%$€£] )(?!out\b){english.LATE_REFUSAL}(?=$| [,;?]| please| so\b| thank)"
    )
    return re.sub(late, _REFUSED, text)


def _words(tokens: list[str], *, label: bool) -> tuple[list[Word], list[Amount], bool]:
    """The words and amounts, and whether the refusals are more than can be followed."""
    words: list[Word] = []
    amounts: list[Amount] = []
    link, refusing, waiting, tangled = "", False, False, False  # waiting: a refusal has met no word yet
    clause = at = 0
    last = ""  # the stem of the token before, if that was a word of weight

    def refuse_backwards() -> bool:
        places = [n for n, word in enumerate(words) if not word.idle]
        own = [n for n in places if n >= clause] or places
        knot = not own or any(words[n].refused != words[n].built_in for n in own)
        knot = knot or any(words[n].link == "," for n in own[1:])
        for n in own:
            words[n] = replace(words[n], refused=not words[n].built_in)
        return knot

    while at < len(tokens):
        token, following = tokens[at], "".join(tokens[at + 1 : at + 2])
        if (found := read_amount(tokens, at)) and not _is_pronoun(tokens, at, found[1]):
            start, (amount, at) = at, found
            after = next((word for word in tokens[at : at + 2] if word != "of"), "")
            after = stem(after) if after.isalpha() and after not in english.FILLER else ""
            if tokens[start:at] == ["one"] and last and not after and not amount.unit:
                amount = replace(amount, form="one")
            elif (
                tokens[max(0, start - 1)] in ("a", "an")
                and token[0].isdigit()
                and not after
                and amount.form == "plain"
            ):
                amount = replace(amount, form="named")
            amounts.append(replace(amount, before=last, after=after, refused=refusing))
            last, waiting = "", False
            continue
        at += 1
        idle = token in (_IDLE_IN_LABEL if label else english.FILLER)
        idle = idle or (
            not label
            and token in english.CONTAINERS
            and (following == "of" or bool(amounts and not following and not last))
        )
        if token in (_REFUSES, _REFUSING_VERB):
            # "Don't forget" is a yes. "Don't want no" and "can't live without" are left to a person.
            tangled |= refusing and not (waiting and token == _REFUSING_VERB)
            refusing, waiting, link = not (refusing and waiting), True, link or "not"
        elif token == _REFUSED:
            tangled |= refuse_backwards() or refusing
        elif token == "free" and last:
            words[-1] = replace(words[-1], refused=not words[-1].refused)
        elif token in _ENDS_REFUSAL and not (waiting and token in ("for", "with", ":")):
            if waiting and refusing:
                tangled |= refuse_backwards()
            refusing = waiting = False
            clause = len(words)
        if token.isalpha() and not (token == "free" and last):
            words.append(_word(token, link, refusing, idle))
            waiting = waiting and idle
        weighty = token.isalpha() and not idle
        last, link = (words[-1].stem, "") if weighty else ("", _weightier(link, token))
    if waiting and refusing:
        tangled |= refuse_backwards()
    return words, amounts, tangled


def _word(token: str, link: str, refusing: bool, idle: bool) -> Word:
    inside = re.fullmatch(r"un(?!der|i(?!n))(\w{3,}ed)|(\w{3,})less|non(\w{3,})", token)
    if inside:
        return Word(token, stem(inside[inside.lastindex or 0]), link, not refusing, built_in=True)
    return Word(token, stem(token), link, refusing, idle=idle)


def _weightier(link: str, token: str) -> str:
    def weight(word: str) -> int:
        kinds = (english.PLACES, english.JOINS | {","}, english.REASONS)
        return max((n for n, kind in enumerate(kinds, 2) if word in kind), default=int(bool(word)))

    token = "," if token in _STOPS else token
    return token if weight(token) > weight(link) else link


def _is_pronoun(tokens: list[str], at: int, end: int) -> bool:
    """Whether this is the "one" of "the grey one"."""
    last = end == len(tokens) or tokens[end] in english.FILLER | _STOPS
    return tokens[at:end] == ["one"] and last and not english.ARTICLES.isdisjoint(tokens[max(0, at - 4) : at])
