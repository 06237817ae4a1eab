"""Which options a request means. A wrong choice is far worse than a question, so in doubt there is none.

1. `phrases` reads the request and each label: words, refusals and amounts. `spelling` mends slips first.
2. `judging` looks for the one option that has every word and number of the request.
3. `parts` tries the request in parts, all of which must be met.
4. `paraphrases` asks the models, among the options that no rule strikes out.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from showonce.meaning import checker, model
from showonce.meaning.fitting import Fit
from showonce.meaning.judging import Judge, Ruling
from showonce.meaning.offers import offers_of
from showonce.meaning.options import Choice, Match, Option
from showonce.meaning.parts import Reader
from showonce.meaning.phrases import read
from showonce.meaning.splitting import LONGEST

__all__ = ["LONGEST", "Choice", "Match", "Option", "match", "match_cell", "prepare"]

_ONLY = re.compile(
    r"^only\b|\bonly(?: please)?$|\bonly (?:want|need)|^just (?!add|no|one|a |an |\d)"
    r"|(?P<all>\b(?:everything|all)\b.* (?:but|except)\b)"
)
_NOTHING_FITS = "No option surely means that."
# Added to the cosine of a candidate that cannot be had as asked, has another number, or shares a word.
_IMPOSSIBLE, _OTHER_NUMBER, _SHARES = -0.15, -0.1, 0.1


def prepare(options: Sequence[Option] = ()) -> None:
    """Fetch the models and read the options, so that the first match is quick. Raises `NoModel`."""
    model.load()
    checker.load()
    if options:
        offers_of(options).scores(read(["ready"]))


def match(request: str, options: Sequence[Option]) -> Match:
    """The choices that surely meet the whole request, if any, and the three likeliest.

    >>> [choice] = match("hold the onions", [Option("Onions", kind="box", on=True), Option("Bacon")]).choices
    >>> choice.option.label, choice.on
    ('Onions', False)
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
    reader = Reader(request[:LONGEST], options, cell=cell)
    judge = reader.whole
    if (same := reader.offers.written(request)) is not None:
        sure, ruling, exact = [Choice(options[same])], Ruling(), True
    else:
        too_long = Ruling(doubt=f"It is longer than {LONGEST} characters.")
        rulings = [too_long] if len(request) > LONGEST else reader.rulings()
        sure = [_choice(one.fit, options) for one in rulings if one.fit]
        ruling, exact = rulings[0], all(one.exact for one in rulings)
    likely = sure
    if sure and not _leaves_the_rest(judge, sure, options):
        sure, ruling, exact = [], Ruling(doubt="It may also be about the other boxes of that group."), False
    if sure:
        sure = _each_once([*sure, *_unticked(judge, options)])
    likely = [*likely, *(_choice(fit, options) for fit in (*ruling.rivals[:3], *_likeliest(judge)))]
    doubt = "" if sure else ruling.doubt or _doubt(judge)
    return Match(tuple(sure), tuple(_each_once(likely)[:3]), doubt, exact)


def _choice(fit: Fit, options: Sequence[Option]) -> Choice:
    on = fit.on is not False
    return Choice(options[fit.index], on, fit.quantity if on else None)


def _each_once(choices: list[Choice]) -> list[Choice]:
    """By identity, since two options of a page may be equal in all that matching sees."""
    first: dict[int, Choice] = {}
    for choice in choices:
        first.setdefault(id(choice.option), choice)
    return list(first.values())


def _unticked(judge: Judge, options: Sequence[Option]) -> list[Choice]:
    """A page may have both "No onions" and a ticked "Onions"."""
    opposed = [options[fit.index] for fit in judge.whole() if fit.on is False and not fit.unsaid]
    return [Choice(option, on=False) for option in opposed if option.kind == "box" and option.on]


def _leaves_the_rest(judge: Judge, sure: list[Choice], options: Sequence[Option]) -> bool:
    """False for "cheese only" while another topping is ticked, and for "all but cheese" while one is not."""
    found = _ONLY.search(judge.asked.text)
    if not found or any(found[0].strip() in choice.option.label.casefold() for choice in sure):
        return True
    chosen = [choice.option for choice in sure if choice.option.kind == "box"]
    groups = {option.group for option in chosen}
    rest = [
        option
        for option in options
        if option.kind == "box" and option.group in groups and option not in chosen
    ]
    return all(option.on == bool(found["all"]) for option in rest)


def _likeliest(judge: Judge) -> list[Fit]:
    def likelihood(fit: Fit) -> float:
        against = _IMPOSSIBLE * (judge.state(fit) is None) + _OTHER_NUMBER * bool(fit.unmet)
        return judge.scores[fit.index] + against + _SHARES * fit.touches

    return [replace(fit, on=judge.state(fit)) for fit in sorted(judge.fits, key=likelihood, reverse=True)[:3]]


def _doubt(judge: Judge) -> str:
    if any(fit.said and fit.unmet and not fit.left for fit in judge.fits):
        return "No option has that number and unit."
    if judge.asked.refuses and judge.whole():
        return "The page has no way to leave that out."
    return _NOTHING_FITS
