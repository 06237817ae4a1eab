"""Whether the words that an option does not account for ask for something more.

"Top it with bacon" is met by "Bacon". "Bacon burger", "vegan bacon" and "ketchup on the bacon" are not.
With no parser, the small words around a word tell whether it is a verb, a reason, or a thing.
"""

from showonce.meaning import english
from showonce.meaning.fitting import DEGREES, Fit
from showonce.meaning.model import is_common_word
from showonce.meaning.phrases import Phrase, Word


def unmet_words(asked: Phrase, fit: Fit) -> list[Word]:
    """Those of the words left over that name a further thing or detail."""
    words = asked.everything
    left = {id(word) for word in fit.left}
    own = [at for at, word in enumerate(words) if not word.idle and id(word) not in left]
    return [
        word
        for at, word in enumerate(words)
        if id(word) in left and (is_detail(word) or not _is_padding(words, at, own, fit))
    ]


def is_detail(word: Word) -> bool:
    return word.stem in DEGREES or word.text in english.DETAILS or len(word.text) == 1


def modifies(asked: Phrase, fit: Fit, word: Word) -> bool:
    """Whether a word stands right beside the label, as "vegan" or "sauce" may, and is no verb."""
    words = asked.everything
    at = next(at for at, other in enumerate(words) if other is word)
    before = at + 1 < len(words) and words[at + 1] in fit.said and not words[at + 1].link
    after = at > 0 and words[at - 1] in fit.said and not word.link
    return (before or after) and not is_verb(words, at)


def is_verb(words: tuple[Word, ...], at: int) -> bool:
    word = words[at]
    before = words[at - 1].text if at else ""
    after = words[at + 1] if at + 1 < len(words) else None
    if before in english.ARTICLES:
        return False
    if before in english.BEFORE_VERB and (before not in ("please", "just", "also") or after):
        return after is None or after.idle or before not in ("please", "just", "also")
    if after is None or after.link == ",":
        return False
    if at == 0 and after.text in english.PLACES - {"of"}:  # "print on", but not "ketchup on"
        return all(is_common_word(word.text.removesuffix("e") + ending) for ending in ("ed", "ing"))
    return after.text in english.AFTER_VERB or (
        after.idle and word.text.endswith(("ed", "ing")) and word.text[-5:] != "ssing"
    )


def _is_padding(words: tuple[Word, ...], at: int, own: list[int], fit: Fit) -> bool:
    start, end = at, at + 1  # the run of words that it stands in
    while start and not words[start].link and not words[start - 1].idle:
        start -= 1
    while end < len(words) and not words[end].link and not words[end].idle:
        end += 1
    if is_verb(words, at):
        return "and" not in (words[start].link, *(word.text for word in words[end : end + 3]))
    if any(start <= place < end for place in own):
        # "The 128 GB model" is still 128 GB, but "cheese sauce" is not cheese.
        return bool(fit.met) and at > max(own)
    earlier = [word.text for word in words[:start]]
    later = [word.text for word in words[end:]]
    if own and start > own[-1]:
        between = earlier[own[-1] :]
        if not english.REASONS.isdisjoint(between[:3]) and "and" not in between:
            return True
        known = between[-1] in english.OWNERS | {"the", "this", "that"} or words[at].text == "top"
        return known and words[start].link not in ("and", "plus", "also", ",")
    follows = words[end].text if end < len(words) else ""
    subject = bool(earlier) and earlier[-1] in english.OWNERS and follows != "and"
    return (
        subject
        or follows == "of"
        or "so" in later
        or (words[start].link in english.REASONS and follows != "and")
    )
