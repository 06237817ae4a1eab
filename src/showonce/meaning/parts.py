"""One request against one page: as the name of one option, then in parts, and last in other words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from showonce.meaning import english
from showonce.meaning.judging import Judge, Ruling
from showonce.meaning.offers import offers_of
from showonce.meaning.options import Option
from showonce.meaning.paraphrases import reworded
from showonce.meaning.phrases import read, tokens_of
from showonce.meaning.splitting import is_bare, split_requests

_MOST_PARTS = 8
_MOST_TILED = 8  # tokens
_PARTING = re.compile(
    r" (?:(?:, )?(?:and|with|but|plus)|,) | (?=(?:without|minus|no|not) )|(?<=[a-z]{3}) (?=\d+ [a-z]{3})"
)
_SWAP = re.compile(r"\b(?:swap(?: out)?|replace|exchange) (.+?) (?:for|with|by) ")
_INSTEAD = re.compile(r"(?<=\w) (?:instead of|rather than|in place of) ")
_LEADING_REFUSAL = re.compile(english.REFUSAL)


class Reader:
    def __init__(self, request: str, options: Sequence[Option], *, cell: bool) -> None:
        self.options, self.offers, self.cell = options, offers_of(options), cell
        written = tokens_of(request)
        self.tokens = self.offers.spelling.mend(written)
        self.mended = frozenset(self.tokens) - frozenset(written)
        capitals = re.findall(r"(?<=[\w,] )[A-Z][^\W\d_A-Z]{2,}", request)
        telling = re.search(r"\b[a-z]{2}", request)  # in "Chicken Curry" the capitals tell nothing
        self.names = set(tokens_of(" ".join(capitals))) if telling else set()
        self.whole = self._judge(self.tokens)

    def rulings(self) -> list[Ruling]:
        """A sure ruling for each part of the request, or one that is not sure."""
        asked = self.whole.asked
        ruling = self.whole.literal()
        meant = ruling.fit.name.unsettled if ruling.fit else set()  # the label may be "Soup or salad"
        if asked.unsettled - meant - ({"or"} if asked.refuses else set()):
            return [Ruling(doubt="It has a condition, a limit, a question or an open choice.")]
        if ruling.fit or ruling.doubt:
            return [ruling]
        if not self.cell:
            for parts in self._partings():
                if rulings := self._together(parts):
                    return rulings
            if rulings := self._tiled(self.tokens):
                return rulings
        return [reworded(self.whole)]

    def _judge(self, tokens: Sequence[str]) -> Judge:
        return Judge(replace(read(tokens), mended=self.mended), self.offers, self.names, cell=self.cell)

    def _partings(self) -> Iterator[list[str]]:
        """Ways to cut the request, from the coarsest."""
        text = _INSTEAD.sub(" , no ", _SWAP.sub(r"no \1 , add ", " ".join(self.tokens)))
        listed = [part.replace(",", " ,") for part in split_requests(text.replace(" ,", ","))]
        if 1 < len(listed) <= _MOST_PARTS:
            yield listed
        finer = [piece for part in listed[: _MOST_PARTS + 1] for piece in self._pieces(part)]
        if len(listed) < len(finer) <= _MOST_PARTS:
            yield finer

    def _pieces(self, text: str) -> list[str]:
        pieces = [piece for piece in _PARTING.split(text) if not set(piece.split()) <= english.FILLER]
        refusal = None  # that a bare name after it may share
        for at, piece in enumerate(pieces[:_MOST_PARTS]):
            judge = self._judge(piece.split())
            if refusal and is_bare(piece) and f"with {piece}" not in text:
                shares = self._shares(refusal, self._judge(["no", *piece.split()]))
                if shares is None:
                    return [text]
                pieces[at] = f"no {piece}" if shares else piece
                continue
            late = judge.asked.refuses and not _LEADING_REFUSAL.match(piece)
            if late and at and is_bare(pieces[at - 1]) and f"and {piece}" in text:  # "nut and gluten free"
                return [text]
            refusal = judge if judge.asked.refuses else None
        return pieces

    def _shares(self, first: Judge, second: Judge) -> bool | None:
        """Whether in "no onions and pickles" the pickles are refused too. None if the page does not tell."""
        one, other = first.literal().fit, second.literal().fit
        if one is None or other is None:
            return False if one and second.whole() else None
        a, b = self.options[one.index], self.options[other.index]
        if other.on or (a.group == b.group != "" and a.kind == b.kind):
            return True
        return False if a.group != b.group else None

    def _together(self, parts: list[str]) -> list[Ruling]:
        judges = [self._judge(part.split()) for part in parts]
        rulings = [judge.literal() for judge in judges]
        chosen = [self.options[ruling.fit.index] for ruling in rulings if ruling.fit]
        settled = {option.group for option in chosen if option.kind == "radio" and option.group}
        kept = []
        for judge, ruling in zip(judges, rulings, strict=True):
            refused = [self.options[fit.index] for fit in judge.whole() if fit.on is False and not fit.unsaid]
            if not ruling.fit and any(
                one.kind == "radio" and one.group in settled and one not in chosen for one in refused
            ):
                continue  # "oat, not whole": choosing the one takes the other away
            ruling = ruling if ruling.fit or ruling.doubt else reworded(judge)
            if not ruling.fit or judge.asked.unsettled:
                return []
            kept.append(ruling)
        # "Twelve roses, red" is one thing, though each half is a part of some label.
        vague = [one.fit.name.head.stem for one in kept if one.fit and one.fit.name.head and not one.exact]
        alike = len(set(vague)) < len(vague) and len({one.fit.index for one in kept if one.fit}) == len(kept)
        return kept if self._agree(kept) and not alike else []

    def _agree(self, rulings: list[Ruling]) -> bool:
        """Whether all can hold at once."""
        wanted: dict[object, object] = {}
        for fit in (ruling.fit for ruling in rulings if ruling.fit):
            claims: dict[object, object] = {fit.index: (fit.on, fit.quantity)}
            if fit.name.stems:  # "Add onions" against "No onions", "Size 8" against "Size 10"
                values = [amount.value for amount in fit.name.amounts if fit.offer.kind == "button"]
                claims[fit.name.stems, fit.offer.group.stems] = (fit.on != fit.name.refuses, values)
            if fit.offer.kind == "radio":
                claims[self.options[fit.index].group] = fit.index
            if any(wanted.setdefault(key, value) != value for key, value in claims.items()):
                return False
        return True

    def _tiled(self, tokens: list[str], *, spare: bool = True) -> list[Ruling]:
        """Labels side by side, as in "large iced oat milk". All but a `spare` one are radios, since
        "cheese sauce" is one thing."""
        if len(tokens) > _MOST_TILED or self.whole.asked.refuses:
            return []
        for cut in range(len(tokens), 0, -1):
            first = self._judge(tokens[:cut]).literal()
            if not (first.fit and first.exact) or first.fit.offer.kind not in (
                "radio",
                "box" if spare else "",
            ):
                continue
            rest = self._tiled(tokens[cut:], spare=spare and first.fit.offer.kind == "radio")
            if (rest or cut == len(tokens)) and self._agree([first, *rest]):
                return [first, *rest]
        return []
