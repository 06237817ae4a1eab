"""Words that can be said without changing what is asked.

These are lists of what is harmless. A list of what is harmful would let "How many goals did he save?"
through.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from showonce.meaning.names.spellings import word_set
from showonce.meaning.names.terms import Term, stems

# These say that a thing has a value, and not which.
LIGHT = stems(
    """number amount count total tally figure value level stat statistic content overall altogether all much
    many often times get make take hold contain include use show list give find look check see say display
    name fetch retrieve come go put belong exact listed info information detail data entry row one ones
    model thing item result according sure current official precise"""
)
# As a verb, each of these is a way to have something. Before a noun it is a condition: "earned runs".
_HAVING = stems(
    """up out put come win award give score earn grab generate record achieve collect receive rack notch log
    post register manage accumulate amass compile reach feature carry boast possess offer pull provide stand
    end finish pick secure bag produce attain obtain gather garner net hit commit pack deliver supply yield
    claim capture snag clock chalk pile tot rake haul bring draw attract enjoy house host span cover measure
    employ serve contribute dish hand down credit comprise consist sit do keep maintain retain operate
    own"""
)
_BEFORE_A_NOUN = word_set("a an the 's his her its their of at in on from for by with")
_PARTICLES = word_set("up down out")
_PHRASES = (
    r"(?:would|could|can|will|may|might) (?:you|i|we|someone|anyone)(?: be (?:so kind as|able) to| mind)?",
    r"(?:i|we)(?:['’](?:d|m|re))?(?: (?:would|was|were|am|are|just|really|also))* (?:need|want|wanna|like"
    r"|love|wish|wonder(?:ing|ed)?|curious|interested|trying|hoping|looking|forg[oe]t)(?: if| about)?",
    r"(?:wondering|curious)(?: about)?|do you (?:remember|recall)|(?:any|no) (?:idea|clue)|possibly",
    r"let(?:['’]s| me| us)|remind me|help me|telling me|(?:tell me|know|what|how|information|info) about",
    r"(?:work|figure|find) out|(?:quick|simple|more) (?:question|one|check)|real quick|quickly|asap",
    r"out of (?:curiosity|interest|all)|by (?:any chance|the way)|btw",
    r"if (?:you (?:can|could|know|would|don['’]t mind)|possible)",
    r"(?:many )?thanks?(?: you)?(?: in advance| a lot| so much| very much)?|cheers|excuse me|sorry",
    r"good (?:morning|afternoon|evening)|yo|dude|mate|lol|hmm+|anyway|alright",
    r"(?:on|in|from|to|per|of|tops|topped) (?:the|this|that) "
    r"(?:page|table|list|site|website|chart|sheet|catalog(?:ue)?|directory)",
    r"(?:right|as of|for) now|at (?:the moment|present)|these days|nowadays|so far|to date|presently",
    r"in terms of|when it comes to|with (?:regard|respect) to|regarding|concerning|speaking of|based on",
    r"(?:looking|going|measured|judging) (?:at|by)|looks? like|(?<=-)wise|part of(?=\W*$)|known as",
    r"(?:c[ao]me|walk(?:ed)?) away with",
)
_OPENINGS = "need|want|state|share|report|identify|calculate|compute|determine|question|read"
_CHATTER = re.compile(
    rf"\b(?:{'|'.join(_PHRASES)})\b|^\W*(?:(?:please|kindly|now)\W+)?(?:{_OPENINGS})\b", re.IGNORECASE
)
# These still count inside such a phrase.
_KEPT = frozenset({"tops", "topped", "what", "how"})


def without_chatter(terms: Sequence[Term], text: str) -> list[Term]:
    """Make fillers of whole phrases: the "need" of "I need the price", but not of "points they need"."""
    places = [match.span() for match in _CHATTER.finditer(text)]
    return [
        replace(term, is_filler=True, senses=frozenset())
        if term.word not in _KEPT and any(start <= term.start < end for start, end in places)
        else term
        for term in terms
    ]


def is_having(term: Term, terms: Sequence[Term]) -> bool:
    """Whether the word is a verb such as "racked" in "racked up the most points"."""
    if term.stem not in _HAVING or (term.start and term.written.istitle()):
        return False
    before = next((one for one in terms if one.end + 1 == term.start), None)
    after = next((one for one in terms if one.start == term.end + 1), None)
    if term.word in _PARTICLES:
        return before is not None and before.stem in _HAVING and (after is None or after.is_filler)
    is_noun = before is not None and before.word in _BEFORE_A_NOUN
    return not is_noun and (after is None or after.is_filler or after.word in _PARTICLES)


def may_be_idle(term: Term) -> bool:
    return term.is_filler or term.stem in LIGHT or term.stem in _HAVING
