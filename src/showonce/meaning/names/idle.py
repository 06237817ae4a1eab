"""Words that can be said without changing what is asked.

These are lists of what is harmless. A list of what is harmful would let "How many goals did he save?" through.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from showonce.meaning.names.terms import Term, stems

# These say that a thing has a value, and not which.
LIGHT = stems(
    """number amount count total tally figure value level stat statistic content overall altogether all much
    many often get make take hold contain include use show list give find look check see say display name fetch
    retrieve come go put up out belong exact listed info information detail data entry row one ones thing
    item result according sure current official precise"""
)
# As a verb, each of these is a way to have something. Before a noun it is a condition: "earned runs".
_HAVING = stems(
    """win score earn grab generate record achieve collect receive rack notch log post register manage accumulate
    amass compile reach feature carry boast possess offer pull provide stand end finish pick secure bag produce attain
    obtain gather garner net hit commit pack deliver supply yield claim capture snag clock chalk pile tot rake haul
    bring draw attract enjoy sport house host span cover measure employ serve contribute dish hand down home
    credit comprise consist run sit rank place do keep maintain retain operate own list report state quote add"""
)
_BEFORE_A_NOUN = frozenset(["a", "an", "the", "'s", "his", "her", "its", "their", "of", "at", "in", "on", "from", "for", "by", "with"])
_PARTICLES = frozenset(["up", "down", "out", "home"])
_CHATTER = re.compile(
    r"""\b(?:
    (?:would|could|can|will|may|might)\ (?:you|i|we|someone|anyone)(?:\ (?:be\ (?:so\ kind\ as|able)\ to|mind|possibly))?
    |(?:i|we)(?:['’](?:d|m|re))?(?:\ (?:would|was|were|am|are|just|really|also))*
        \ (?:need|want|wanna|like|love|wish|wonder(?:ing|ed)?|curious|interested|trying|hoping|looking|forg[oe]t)
        (?:\ (?:if|whether|about))?
    |(?:just\ )?(?:wondering|curious)(?:\ about)?|(?:do\ you\ )?(?:happen\ to\ know|remember|recall)|(?:any|no)\ (?:idea|clue)
    |let(?:['’]s|\ (?:me|us))|remind\ me|help\ me|telling\ me|(?:tell\ me|know|what|how|information|info)\ about
    |(?:work|figure)\ out|(?:a\ |one\ )?(?:quick|simple|more)\ (?:question|one|check)|real\ quick|quickly|asap
    |out\ of\ (?:curiosity|interest)|by\ (?:any\ chance|the\ way)|btw|if\ (?:you\ (?:can|could|know|would|don['’]t\ mind)|possible)
    |(?:many\ )?thanks?(?:\ you)?(?:\ (?:in\ advance|a\ lot|so\ much|very\ much))?|cheers|excuse\ me|sorry
    |good\ (?:morning|afternoon|evening)|yo|dude|mate|lol|hmm+|anyway|alright
    |(?:on|in|from|to|per|of|tops)\ (?:the|this|that)\ (?:page|table|list|site|website|chart|sheet|catalog(?:ue)?|directory)
    |(?:right|as\ of|for)\ now|at\ (?:the\ moment|present)|these\ days|nowadays|so\ far|to\ date|presently
    |in\ terms\ of|when\ it\ comes\ to|with\ (?:regard|respect)\ to|regarding|concerning|speaking\ of|based\ on
    |(?:looking|going|measured|judging)\ (?:at|by)|looks?\ like|(?<=-)wise|(?:a\ )?part\ of(?=\W*$)|known\ as
    )\b
    |^\W*(?:(?:please|kindly|now)\W+)?(?:need|want|state|share|report|identify|calculate|compute|determine|question|q|read)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Two words of the chatter above that may count.
_KEPT = frozenset({"tops", "what", "how"})


def without_chatter(terms: Sequence[Term], text: str) -> list[Term]:
    """Make fillers of "Would you be so kind as to". "I need the price" adds nothing; "points they need" does."""
    places = [match.span() for match in _CHATTER.finditer(text)]
    return [
        replace(term, is_filler=True, senses=frozenset())
        if term.word not in _KEPT and any(start <= term.start < end for start, end in places)
        else term
        for term in terms
    ]


def is_having(term: Term, terms: Sequence[Term]) -> bool:
    """Whether the word is a verb such as "racked" in "racked up the most points"."""
    if term.stem not in _HAVING:
        return False
    before = next((one for one in terms if one.end + 1 == term.start), None)
    after = next((one for one in terms if one.start == term.end + 1), None)
    if term.word in _PARTICLES:
        return before is not None and before.stem in _HAVING | LIGHT
    is_noun = before is not None and before.word in _BEFORE_A_NOUN
    return not is_noun and (after is None or after.is_filler or after.word in _PARTICLES)


def may_be_idle(term: Term) -> bool:
    return term.is_filler or term.stem in LIGHT or term.stem in _HAVING
