"""Which options a request means. A wrong choice is far worse than a question, so in doubt there is none.

A request is tried as the name of one option, then in parts, and last as one option in other words.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from showonce.meaning import checker, english, model
from showonce.meaning.fitting import Fit
from showonce.meaning.judging import Judge, Ruling
from showonce.meaning.offers import offers_of
from showonce.meaning.options import Choice, Match, Option
from showonce.meaning.phrases import read, tokens_of
from showonce.meaning.splitting import is_bare, split_requests
from showonce.values.text import fold

__all__ = ["Choice", "Match", "Option", "match", "match_cell", "prepare"]

LONGEST = 400  # characters
_MOST_PARTS = 8
_MOST_TILED = 8  # tokens
_NOTHING_FITS = "No option surely means that."
_PARTING = re.compile(
    r" (?:(?:, )?(?:and|with|but|plus)|,) | (?=(?:without|minus|no|not|instead of|rather than) )"
)


def prepare(options: Sequence[Option] = ()) -> None:
    """Download and load the models, and read the options, so that the first match is quick. Raises `NoModel`."""
    model.load()
    checker.load()
    if options:
        offers_of(options).scores(read(["ready"]))


def match(request: str, options: Sequence[Option]) -> Match:
    """The choices that surely meet the whole request, if any, and the three likeliest.

    >>> match("hold the onions", [Option("Onions", kind="box", on=True), Option("Bacon")]).choices
    (Choice(option=Option(label='Onions', ...), on=False, quantity=None),)
    """
    return _match(request, options, cell=False)


def match_cell(cell: str, options: Sequence[Option]) -> Match:
    """The one option that a plain cell, such as a dish, names."""
    found = _match(cell, options, cell=True)
    if any(not choice.on or (choice.quantity or 1) != 1 for choice in found.choices):
        return Match((), found.candidates, "That is more than the name of an option.")
    return found


def _match(request: str, options: Sequence[Option], *, cell: bool) -> Match:
    if not options or not request.strip():
        return Match(doubt=_NOTHING_FITS)
    reader = _Reader(request[:LONGEST], options, cell=cell)
    judge = reader.judge(reader.tokens)
    wanted = fold(request)
    same = [
        Choice(option)
        for option in options
        if len(option.label) >= len(wanted) and fold(option.label) == wanted
    ]
    if len(same) == 1 and reader.means_itself(same[0].option):
        choices, exact, ruling = same, True, Ruling()
    elif len(request) > LONGEST:
        choices, exact, ruling = [], False, Ruling(doubt=f"It is longer than {LONGEST} characters.")
    else:
        rulings = reader.rulings(judge)
        ruling = rulings[0]
        choices = list(dict.fromkeys(reader.choice(one.fit) for one in rulings if one.fit))
        exact = bool(choices) and all(one.exact for one in rulings)
    doubt = "" if choices else ruling.doubt or reader.wrong_number(judge) or _NOTHING_FITS
    likely = [*choices, *map(reader.choice, (*ruling.rivals, *reader.likeliest(judge)))]
    candidates = {id(choice.option): choice for choice in reversed(likely)}
    order = dict.fromkeys(id(choice.option) for choice in likely)
    return Match(
        (*choices, *reader.undoing(choices, judge)), tuple(candidates[key] for key in order)[:3], doubt, exact
    )


class _Reader:
    """One request against one page."""

    def __init__(self, request: str, options: Sequence[Option], *, cell: bool) -> None:
        self.options, self.offers, self.cell = options, offers_of(options), cell
        written = tokens_of(request)
        self.tokens = self.offers.spelling.mend(written)
        self.mended = frozenset(self.tokens) - frozenset(written)
        words = re.findall(r"[^\W\d_]{3,}", request)
        capitals = re.findall(r"(?<=[\w,] )[A-Z][^\W\d_A-Z]{2,}", request)
        # In "Chicken Curry" the capitals tell nothing.
        self.names = set(tokens_of(" ".join(capitals))) if any(word.islower() for word in words) else set()

    def judge(self, tokens: Sequence[str]) -> Judge:
        return Judge(replace(read(tokens), mended=self.mended), self.offers, self.names, cell=self.cell)

    def choice(self, fit: Fit) -> Choice:
        return Choice(
            self.options[fit.index], fit.on is not False, fit.quantity if fit.on is not False else None
        )

    def means_itself(self, option: Option) -> bool:
        """False for "Onions" under "Remove"."""
        label = self.offers.all[self.options.index(option)].label
        return label.refuses == read(tokens_of(option.label), label=True).refuses

    def rulings(self, judge: Judge) -> list[Ruling]:
        """A sure ruling for each part of the request, or one that is not sure."""
        asked = judge.asked
        unsettled = asked.unsettled - {"or"} if asked.refuses else asked.unsettled
        if unsettled:
            return [Ruling(doubt="It has a condition, a question or an open choice.")]
        ruling = judge.literal()
        if ruling.fit or ruling.doubt:
            return [ruling]
        if not self.cell:
            for parts in self._partings():
                if rulings := self._together(parts):
                    return rulings
            if rulings := self._tiled(self.tokens):
                return rulings
        return [judge.reworded()]

    def _partings(self) -> Iterator[list[str]]:
        """Ways to cut the request, from the coarsest."""
        text = " ".join(self.tokens).replace(" ,", ",")
        listed = [" ".join(part.replace(",", " ,").split()) for part in split_requests(text)]
        finer = [piece for part in listed for piece in self._pieces(part)]
        if 1 < len(listed) <= _MOST_PARTS:
            yield listed
        if len(listed) < len(finer) <= _MOST_PARTS:
            yield finer

    def _pieces(self, text: str) -> list[str]:
        pieces = [piece for piece in _PARTING.split(text) if read(piece.split()).tokens]
        pieces = [piece for piece in pieces if not set(piece.split()) <= english.FILLER]
        refused = None  # the judge of the refusal that a bare name may share
        for at, piece in enumerate(pieces):
            judge = self.judge(piece.split())
            if refused and is_bare(piece) and f"with {piece}" not in text:
                shares = self._shares(refused, self.judge(["no", *piece.split()]))
                if shares is None:
                    return [text]
                pieces[at] = f"no {piece}" if shares else piece
            elif (
                judge.asked.refuses
                and at
                and is_bare(pieces[at - 1])
                and f"and {piece}" in text
                and piece.split()[0] not in ("no", "not", "without", "hold")
            ):
                return [text]  # "nut and gluten free"
            else:
                refused = judge if judge.asked.refuses else None
        return pieces

    def _shares(self, first: Judge, second: Judge) -> bool | None:
        """Whether in "no onions and pickles" the pickles are refused too. None if the page does not tell."""
        one, other = first.literal().fit, second.literal().fit
        if one is None:
            return None
        if other is None:
            return False if second.whole() else None
        a, b = self.options[one.index], self.options[other.index]
        if other.on or (a.group == b.group != "" and a.kind == b.kind):
            return True
        return False if a.group != b.group else None

    def _together(self, parts: list[str]) -> list[Ruling]:
        judges = [self.judge(part.split()) for part in parts]
        rulings = [judge.literal() for judge in judges]
        radios = {
            self.options[one.fit.index].group for one in rulings if one.fit and one.fit.offer.kind == "radio"
        }
        kept = []
        for judge, ruling in zip(judges, rulings, strict=True):
            others = [self.options[fit.index] for fit in judge.whole() if fit.on is False and not fit.unsaid]
            if not ruling.fit and any(other.kind == "radio" and other.group in radios for other in others):
                continue  # "oat instead of whole": choosing the one takes the other away
            ruling = ruling if ruling.fit or ruling.doubt else judge.reworded()
            if not ruling.fit or judge.asked.unsettled:
                return []
            kept.append(ruling)
        return kept if self._agree(kept) else []

    def _agree(self, rulings: list[Ruling]) -> bool:
        """Whether all can hold at once."""
        wanted: dict[object, object] = {}
        for fit in (ruling.fit for ruling in rulings if ruling.fit):
            option = self.options[fit.index]
            claims = {
                fit.index: (fit.on, fit.quantity),
                fit.name.stems or fit.index: (fit.on != fit.name.refuses),
            }
            if not fit.name.stems:
                claims = {fit.index: (fit.on, fit.quantity)}
            if option.kind == "radio":
                claims[option.group] = fit.index
            if any(wanted.setdefault(key, value) != value for key, value in claims.items()):
                return False
        return True

    def _tiled(self, tokens: list[str], *, radios_only: bool = False) -> list[Ruling]:
        """ "Large oat milk": labels side by side. All but one are radios, since "cheese sauce" is one thing."""
        if (
            len(tokens) > _MOST_TILED
            or not any(option.kind == "radio" for option in self.options)
            or read(tokens).refuses
        ):
            return []
        for cut in range(1, len(tokens) + radios_only):
            first = self.judge(tokens[:cut]).literal()
            if first.fit and first.exact and (first.fit.offer.kind == "radio" or not radios_only):
                if cut == len(tokens):
                    return [first]
                rest = self._tiled(tokens[cut:], radios_only=True)
                if not rest and first.fit.offer.kind == "radio" and not radios_only:
                    last = self.judge(tokens[cut:]).literal()
                    rest = [last] if last.exact and last.fit and last.fit.offer.kind == "box" else []
                if rest and self._agree([first, *rest]):
                    return [first, *rest]
        return []

    def undoing(self, choices: list[Choice], judge: Judge) -> list[Choice]:
        """A page may have both "No onions" and a ticked "Onions"."""
        ticked = [self.options[fit.index] for fit in judge.whole() if fit.on is False and not fit.unsaid]
        chosen = [choice.option for choice in choices]
        if not choices or not judge.asked.refuses:
            return []
        return [
            Choice(option, on=False)
            for option in ticked
            if option.kind == "box" and option.on and option not in chosen
        ]

    def likeliest(self, judge: Judge) -> list[Fit]:
        def likelihood(fit: Fit) -> float:
            against = 0.15 * (judge.state(fit) is None) + 0.1 * bool(fit.unmet)
            return judge.scores[fit.index] - against + 0.1 * fit.touches

        fits = sorted(judge.fits, key=likelihood, reverse=True)[:3]
        return [replace(fit, on=judge.state(fit)) for fit in fits]

    def wrong_number(self, judge: Judge) -> str:
        close = any(fit.said and not fit.left and fit.unmet for fit in judge.fits)
        return "No option has that number and unit." if close else ""
