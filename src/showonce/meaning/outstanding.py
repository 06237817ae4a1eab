"""What stands out in a sentence as a value: quoted texts, dates, numbers, addresses and names."""

import re
from collections.abc import Collection, Iterator

from showonce.meaning.names.terms import FILLERS
from showonce.meaning.sentences import Span, kind_of, quoted_spans, spans
from showonce.values.text import fold

_ADDRESS = re.compile(r"[\w.+-]*@[\w.-]*\w")
_CODE = re.compile(r"\b[A-Z]+[-/]?\d[\w-]*")
_WORD = re.compile(r"[^\W\d_][\w-]*(?:['’](?!(?:s|d|ll|m|ve|re)\b)\w+)?")
_SENTENCE_BEGINS = re.compile(r"(?:^|[.!?])\W*$")
# What follows a name that a sentence begins with, and never a verb.
_AFTER_A_NAME = re.compile(r"['’]s\b| (?:is|has|must|should|would|will|wants|needs|asked|sent|wrote)\b")


def _capitalised(sentence: str, shown: Collection[str]) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(sentence):
        is_name = word[0][0].isupper() and word[0].lower() not in FILLERS
        if is_name and _SENTENCE_BEGINS.search(sentence[: word.start()]):
            is_name = bool(_AFTER_A_NAME.match(sentence, word.end())) or (
                fold(word[0]) in shown and sentence[word.end() :].startswith(",")
            )
        if run and not (is_name and sentence[run[-1].end() : word.start()] == " "):
            yield run
            run = []
        run += [word] * is_name
    if run:
        yield run


def outstanding(sentence: str, shown: Collection[str]) -> list[Span]:
    """In the order of the sentence. `shown` are the folded texts of the page."""
    found = quoted_spans(sentence)

    def add(start: int, end: int) -> None:
        span = Span(start, end, sentence[start:end])
        if not any(map(span.overlaps, found)):
            found.append(span)

    for match in (*_ADDRESS.finditer(sentence), *_CODE.finditer(sentence)):
        add(*match.span())
    for span in spans(sentence):
        if span.text[-1].isalnum() and kind_of(span.text) != "text":
            add(span.start, span.end)
    for run in _capitalised(sentence, shown):
        start, end = run[0].start(), run[-1].end()
        # "Send Grace Ada's mail" has two names, if the page knows Ada.
        owns = sentence[end:].startswith(("'s", "’s"))
        cut = next((at for at, word in enumerate(run) if fold(sentence[word.start() : end]) in shown), 0)
        if cut and owns:
            add(start, run[cut - 1].end())
            start = run[cut].start()
        add(start, end)
    return sorted(found)
