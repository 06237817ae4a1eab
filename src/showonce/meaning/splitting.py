"""Cutting a cell into its requests.

Cutting too little is safe, since matching can meet one request with several options. Cutting too much is
not: "pickles", cut from "no onions or pickles", asks for the opposite. So a doubtful place stays uncut.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from showonce.meaning import english
from showonce.meaning.amounts import NUMBER_WORD, is_only_amount
from showonce.values.lists import as_array
from showonce.values.text import fold, squash

LONGEST = 400
"""Characters of one request. A longer one is no request for an option, and is not read further."""

_CUT = re.compile(
    r"(?P<stop>[\n\r\t;|•；。]+|[.!?]+(?=\s|$)|(?<=\s)\d{1,2}\)(?=\s))"
    r"|(?P<comma>[,，、]|\s[-–—/+]\s|\b(?:but|plus|also|then|as well as)\b(?=[\s,]))"
    r"|(?P<and>(?<!\S)(?:and|&)(?!\S))|(?P<or>(?<!\S)n?or(?!\S))",
    re.IGNORECASE,
)
_WHOLE = re.compile(
    r"\([^()\n]*\)|\[[^\[\]\n]*\]|(?<!\w)\"[^\"\n]*\"|“[^”\n]*”"  # brackets and quotations
    r"|\b(?:dr|mr|mrs|ms|prof|st|mt|approx|e\.g|i\.e|vs|incl)\.|\bno\. ?\d|\b[ap]\.m\.(?= (?-i:[a-z]))"
    r"|\d,\d|\b\d{1,2}(?:st|nd|rd|th)?, \d{4}\b|\d(?: ?[ap]m)? [-–] \d|\bbetween \S+(?: \S+)? and\b"
    rf"|\band a half\b|\b(?:hundred|thousand) and {NUMBER_WORD}\b"
    r"|\b(?:anything|everything|nothing|all) but\b|\bplus[ -](?:size|one)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[ \t]*(?:[-–*·]|\(?\d{1,2}[.)])[ \t]+", re.MULTILINE)
_NOTHING = re.compile(
    r"(?:n/?a|n\.a|nil|null|nope|none|nothing|no|not applicable|nothing (?:special|extra|to add)|all good"
    r"|no(?:ne)? (?:special |other |further )?"
    r"(?:requests?|requirements?|notes?|comments?|changes?|instructions?))"
)
_PLEASANTRY = re.compile(rf"\b{english.PLEASANTRY}(?!\w)")
_REFUSAL = re.compile(
    rf"^.*\b(?:{english.REFUSAL}|w/o|\w+n['’]t|dont|cannot)(?:(?<=:)|\b)"
    r"(?: (?:want|need|like|add|include|have|eat|put|use|send|for|of|any|the|me)\b)*",
    re.IGNORECASE,
)
_LATE_REFUSAL = re.compile(
    rf"\b(?:free|{english.LATE_REFUSAL}|(?:not|\w+n't) (?:needed|wanted|required|necessary))$"
)
_CONDITION = re.compile(r"\b(?:if|unless|otherwise|else|in case|either)\b")
_OWN_START = re.compile(rf"(?:\d|[+-]\w|(?:{NUMBER_WORD}|{english.MORE}|{english.LESS}|light)\b)")


class Part(NamedTuple):
    link: str
    """What came before it: `stop`, `comma`, `and` or `or`."""
    start: int
    end: int


def split_requests(text: str, labels: Iterable[str] = ()) -> list[str]:
    """The requests in a cell, in order. Only pleasantries are left out, and no label is cut.

    >>> split_requests("Mac and cheese, no onions or pickles. Thanks!", ["Mac & Cheese"])
    ['Mac and cheese', 'no onions', 'no pickles']
    """
    if (array := as_array(text.strip())) is not None:
        text = "\n".join(str(element) for element in array if element is not None)
    if "\n" in text.strip() or text.lstrip()[:1] != "-":  # a lone "- onions" may be a minus
        text = _BULLET.sub("", text)
    known = {" ".join(_plain(label)) for label in labels} - {""}
    if " ".join(_plain(text)) not in known and _NOTHING.fullmatch(_gist(text)):
        return []
    return [request for sentence in _sentences(text, known) for request in _requests(text, sentence)]


def _plain(text: str) -> list[str]:
    """Words and cuts, spelt in one way."""
    spaced = re.sub(r"\s[-–—/+]\s", " , ", fold(text)).replace("&", " and ")
    return re.findall(r"\w+|[,;.!?|]", re.sub(r",\s*(?=and\b)", " ", spaced))


def _gist(text: str) -> str:
    """What is said besides pleasantries."""
    rest = _PLEASANTRY.sub(
        " ", re.sub(r"(?<!\w)[:;]-?[)dp](?!\w)|[🙂😊🙏❤️]", " ", fold(text).replace("’", "'"))
    )
    return squash(rest).strip(" .,;:!?-–—_*/|()")


def _sentences(text: str, known: set[str]) -> Iterator[list[Part]]:
    whole = {place for found in _WHOLE.finditer(text) for place in range(*found.span())}
    inside = {tuple(words[at : at + 3]) for words in map(str.split, known) for at in range(len(words) - 2)}
    sentence: list[Part] = []
    link, start = "stop", 0
    for cut in [*_CUT.finditer(text), None]:
        if cut and (cut.start() in whole or _in_label(text, cut, inside, known)):
            continue
        end = cut.start() + cut[0].startswith("?") if cut else len(text)
        follows = str(cut.lastgroup) if cut else "stop"
        if gist := _gist(text[start:end]):
            # "Onions? No." and "Oat milk. Otherwise soy." are one thought each.
            if link == "stop" and sentence and not re.match(r"(?:no|nope|none)$|otherwise|if not|else", gist):
                yield sentence
                sentence = []
            sentence.append(Part(link, start, end))
            link = follows
        elif link != "stop":
            link = follows
        start = cut.end() if cut else end
    if sentence:
        yield sentence


def _in_label(text: str, cut: re.Match[str], inside: set[tuple[str, ...]], known: set[str]) -> bool:
    """Whether a label has this cut between the same two words, or holds it as a word, as "Plus One" does."""
    if "\n" in cut[0] or not known:
        return False
    start, end = cut.span()
    if oxford := re.match(r",\s*(?:and|&)\s", text[start : start + 20], re.IGNORECASE):
        end = start + oxford.end()
    before = _plain(
        text[max(0, start - 200) : start].rstrip(", ") if cut["and"] else text[max(0, start - 200) : start]
    )
    own, after = _plain(f"x {text[start:end]} x")[1:-1], _plain(text[end : end + 200])
    if (*before[-1:], *own, *after[:1]) in inside:
        return True
    return cut[0].isalpha() and any(
        " ".join([*before[len(before) - back :], *own, *after[:ahead]]) in known
        for back in range(min(len(before), 4) + 1)
        for ahead in range(5)
    )


def _requests(text: str, parts: list[Part]) -> Iterator[str]:
    def said(first: int, last: int) -> str:
        return squash(text[parts[first].start : parts[last].end])

    gists = [_gist(text[part.start : part.end]) for part in parts]
    if any(_CONDITION.search(gist) for gist in gists):
        yield said(0, len(parts) - 1)
        return
    at = 0
    while at < len(parts):
        head = said(at, at)
        shared, last = _list_after(head, parts, gists, at)
        if shared:
            yield head
            yield from (f"{shared} {_without_article(said(n, n), shared)}" for n in range(at + 1, last + 1))
        else:
            while last + 1 < len(parts) and _belongs(gists[last], parts[last + 1].link, gists[last + 1]):
                last += 1
            yield said(at, last)
        at = last + 1


def _list_after(head: str, parts: list[Part], gists: list[str], at: int) -> tuple[str, int]:
    """The words that the following parts share with this one, and the last part that goes with it."""
    last = at
    if len(head) > LONGEST:
        return "", at
    if numbered := re.fullmatch(r"(\D*[^\W\d]{3,}) [A-Za-z]?\d+[A-Za-z]?", head):  # "seats 4, 5 and 6"
        while last + 1 < len(parts) and parts[last + 1].link != "or":
            if not re.fullmatch(r"[a-z]?\d+[a-z]?", gists[last + 1]) or "x" in gists[last + 1]:
                break
            last += 1
        if last > at and (numbered[1].endswith("s") or parts[last].link == "and"):
            return numbered[1], last
        last = at
    refusal = _REFUSAL.match(head)
    if not refusal or not _gist(head[refusal.end() :]):
        return "", at
    while last + 1 < len(parts) and is_bare(gists[last + 1]):
        last += 1
    links = {parts[n].link: n for n in range(at + 1, last + 1)}
    cue = re.search(rf"\b(?:{english.REFUSAL}|w/o|\w+n['’]t|dont|cannot|do not).*", refusal[0], re.IGNORECASE)
    shared = cue[0] if cue else refusal[0]
    if "or" in links:
        return shared, links["or"]
    if last > at and re.search(english.ALLERGY, fold(head)):
        return shared, last
    # Only the page can tell "no onions and pickles" from "no onions and fries".
    ands = [n for n in range(at + 1, last + 1) if parts[n].link == "and"]
    return "", ands[0] if ands and all(" " not in gist for gist in gists[at + 1 : ands[0]]) else at


def is_bare(text: str) -> bool:
    """Whether this is a short name with no verb, number or refusal of its own, such as "the pickles"."""
    gist = re.sub(r"^(?:the|any) ", "", _gist(text))
    words = gist.split()
    own = _OWN_START.match(gist) or _REFUSAL.match(gist) or re.search(r"\b(?:free|is|are)\b", gist)
    return 0 < len(words) <= 3 and words[0].split("'")[0] not in english.FILLER and not own


def _belongs(before: str, link: str, gist: str) -> bool:
    """Whether a part makes no sense apart from the one before it."""
    return bool(
        link == "or"
        or re.fullmatch(r"no|nope|none|yes|yeah|not (?:needed|required|necessary|really|this time)", gist)
        or (link == "comma" and is_only_amount(gist) and _may_lack_amount(before))
        or (link == "and" and is_bare(before) and _LATE_REFUSAL.search(gist))
    )


def _may_lack_amount(gist: str) -> bool:
    """Whether it names a thing, as "ibuprofen" does before "600 mg"."""
    return (
        len([word for word in gist.split() if word not in english.FILLER]) <= 2 and "it" not in gist.split()
    )


def _without_article(text: str, shared: str) -> str:
    return (
        re.sub(r"^(?:the|any) ", "", text, flags=re.IGNORECASE)
        if re.search(r" (?:the|any)$", shared)
        else text
    )
