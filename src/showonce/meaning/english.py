"""The closed classes of English that requests are built from. No word here names a thing to order."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _any(patterns: str) -> str:
    """One pattern for any of these, which are parted by commas."""
    return f"(?:{'|'.join(' '.join(pattern.split()) for pattern in patterns.split(','))})"


# Words that join phrases. What follows one of them is read by the kind of link that it makes.
JOINS = _set("and with plus but also then")
REASONS = _set("for because since as so while cos")
PLACES = _set("in on at to by from of into onto via per over")
ARTICLES = _set("a an the some any my our your his her their its this that these those")
OWNERS = _set("my our his her their")
# What stands before a verb, and after one. This is all the grammar that matching has.
BEFORE_VERB = _set("i we you he she they to will would should can could must do does please just kindly also")
AFTER_VERB = ARTICLES | _set("it them me us him up everything something")

# Words that say nothing about which option is meant.
FILLER = (JOINS | REASONS | PLACES | ARTICLES) | _set(
    """i we you he she it they me us him them there here one ones thing things something anything everything
    am is are was were be been being do does did have has had having will would shall should can could may
    might must going gonna want wants wanted wanna need needs needed like likes love loves prefer prefers
    preferred wish fancy require requires required request requested necessary interested bother
    add added adding include includes included including get gets give make put pop use using take go let
    book reserve buy purchase pay paying attach arrange provide throw bring send sent choose select pick
    picked tick order set keep enable activate apply opt try works suits sounds
    please pls plz kindly thanks thank thx cheers yes yeah ok okay sure hi hello hey just only too well
    really definitely absolutely certainly actually totally honestly simply probably possible possibly ideally
    preferably great nice good best fine lovely perfect cool awesome
    handy helpful useful important remember ensure customer client asked asks says said say needing wanting
    whatsoever up along ahead again about still option version kind type way time now all which what who"""
)
IDLE_IN_LABEL = _set("for i me we it is add include please yes want would like need use get select choose")
# A label such as "Locker rental" is still asked for by "a locker".
LIGHT_NOUNS = _set(
    """service services access rental hire option package plan fee charge facility support cover coverage
    upgrade addon selection preference style size colour color model edition class item items product
    flavour flavor topping toppings portion serving strength dose pass permit slot session payments entry"""
)
# "A bottle of syrup" asks for syrup.
CONTAINERS = _set(
    """bottle bottles box boxes pack packs packet packets glass glasses cup cups can cans bowl bowls piece
    pieces slice slices portion portions serving servings order orders side sides bit copy copies unit units
    tube tubes jar jars bag bags plate plates splash dash touch roll rolls pairs"""
)
SAME_WORD = {"children": "child", "kid": "child", "kids": "child", "people": "person", "qty": "quantity"}
# Slips in these would hide a refusal or a number.
OFTEN_MISSPELT = _set("without remove exclude allergic allergy extra please dozen double triple three twelve")

PLEASANTRY = _any(
    r"""(?:many )?thank(?:s| you| u)(?: (?:so|very) much| a lot| in advance| again)?, thx, ty, ta, cheers,
    please, pls, plz, hi(?: there)?, hello(?: there)?, hey, good (?:morning|afternoon|evening),
    (?:kind |best )?regards, (?:much |greatly )?appreciated, appreciate it, nothing else, oh, ok, okay, also,
    and, sorry, have a (?:nice|good|great|lovely) (?:day|one|evening),
    that(?:'s| is| will be|'ll be) (?:all|it|everything), (?:if|when|where) (?:at all )?possible,
    if you (?:can|could|would|please), if that(?:'s| is) (?:ok|okay), if you do(?:n't| not) mind"""
)
# These look like conditions, refusals or things, and are only manners.
ASIDE = _any(
    r"""(?:if|when|where) (?:at all |it |that )?(?:is )?(?:possible|available|ok|okay), if you do not mind,
    if you (?:can|could|would|please), would not mind, why not, no (?:problem|worries)$, any chance(?: of)?,
    (?:is it|would it be) possible, (?:how|what) about, thank you(?: (?:so|very) much)?, thanks a lot,
    as well, would rather(?= not), (?:sign|count|put) (?:me|us) (?:up|in|down), be able, make sure, be sure,
    (?:much )?appreciated?, if it not too much trouble, (?:chuck|toss|slip|stick) in, (?:tack|switch) on,
    (?:change|switch|upgrade)(?= (?:it |that |me |the (?:quantity|size|colou?r) )?to )"""
)
QUESTION = r"(?:is|are|was|does|do you|did|how|what|why|when|where|which|who|should)\b"

# A refusal stands before what it refuses...
REFUSING_VERB = _any(
    r"""hold(?= the| off| on the| \w+$), skip(?:ping)?, omit, exclud(?:e|ing), remove, delete, ditch, scrap,
    scratch(?! resist| proof), nix, (?:drop|lose|cut|kill|axe|bin|strike|86)(?= the| my), cut out, cancel,
    decline, refuse, reject, waive, withhold, avoid, forget, forgo, stop, disable, deactivate, unsubscribe,
    untick, uncheck, deselect, get rid of, (?:stay|keep) away from, steer clear of, pass on, refrain from,
    spare me, opt(?:ing)?(?: me| us)? out, (?:leave|take|pick|keep)(?: me| us| it| them)? (?:off|out),
    (?:turn|switch|shut) off, take away(?= the| my), do away with, lay off, hold back, eliminate,
    discontinue, ignore, disregard, count (?:me|us) out, hates?, dislikes?, without"""
)
ALLERGY = _any(r"(?:allerg(?:ic|y|ies)|intoleran(?:t|ce)) to, allerg(?:y|ies) ?:")
REFUSAL = _any(
    rf"""{REFUSING_VERB}, {ALLERGY}, not (?:a (?:big )?fan of|keen on|into), no more, no longer, no, not, non,
    never, none, neither, nothing, sans, minus, free (?:of|from), (?:anything|everything|all) (?:but|except),
    (?<!can )(?<!could )(?:i|we) (?:have|got|brought|(?:will )?bring) (?:my|our) own,
    bringing (?:my|our) own,
    already (?:have|has|got|own), except, excl, apart from, other than, not care for,
    instead of, rather than, in place of"""
)
# ...or after it.
LATE_REFUSAL = _any(
    """allerg(?:y|ies|ic), intoleran(?:t|ce), unnecessary, unwanted, unneeded, removed, omitted, excluded,
    disabled, cancell?ed, declined, nope, nah, false, can go, left o(?:ff|ut), off, out"""
)
_LIMIT = _any(
    """at (?:least|most), (?:more|less|fewer|later|earlier|bigger|smaller) than, up to, under, over, below,
    above, before, after, until, max(?:imum)?, min(?:imum)?"""
)
# The request gives a limit, depends on something, leaves the choice open, or takes itself back.
UNSETTLED = _any(
    rf"""{_LIMIT}(?= (?:\d|one|two|three|four|five|six|seven|eight|nine|ten|twe)), if, unless, otherwise, or,
    either, whichever, whether, depending, in case, provided, maybe, perhaps, not sure, unsure, not mind,
    not care(?! for), no preference, never mind, no wait, leave the \w+$,
    not (?:allergic|intolerant|hate|dislike)"""
)
# "I have a charger" is no order for one, though each word but the last is idle.
STATEMENT = _any(
    r"""(?<!can )(?<!could )(?<!may )\b(?:i|we|he|she|they)
    (?:(?:have|has|had|got)(?! to)|(?:will |can )?bring|brought)\b, \b(?:good|fine|ok|okay|set) (?:on|for)\b,
    \b(?:already|own|myself|ourselves|keep your|you can keep)\b"""
)

MORE = _any(
    """extra, more, additional, spare(?! the), (?:a )?lots? of, loads of, plenty of, tons of, heavy on, very,
    super"""
)
LESS = _any(
    """less, lite, (?:go )?(?:easy|light) on, (?:just )?a little(?: bit)?(?: of)?,
    not (?:too|very|so|much)(?: much| many)?"""
)
SLIGHT = _set("mild light low reduced weak")
VAGUE = _set("few several many fewer usual")
SIZES = _set("larg small long")  # stems

_COLOURS = _set("red orange yellow green blue purple pink brown black white grey gray silver gold")
_DAYS = _set("monday tuesday wednesday thursday friday saturday sunday today tomorrow tonight")
_MONTHS = _set("january february march april june july august september october november december")
_OFTEN = _set("hourly daily weekly fortnightly monthly quarterly yearly")
_OPPOSITES = """small medium large; morning afternoon evening night; left right; hot cold; early late;
    male female; men women boys girls; front rear back middle; upper lower; top bottom; indoor outdoor;
    inside outside; north south east west; before after; new used; long short; high low; soft firm;
    thick thin; adult child student senior; same next; spring summer autumn winter; weekday weekend"""
# Details that a request never mentions idly.
DETAILS = (_COLOURS | _DAYS | _MONTHS | _OFTEN) | _set(
    "small medium large morning afternoon evening side separate separately half left right hot cold"
)
# The sentence model puts the words of each set closer together than most synonyms.
CONTRASTS = (_COLOURS, _DAYS, _MONTHS, _OFTEN, *map(_set, _OPPOSITES.split(";")))
# Whoever asks for cola does not mean the diet one, though it is the only cola on the page.
VARIANTS = _set(
    """diet decaf vegan vegetarian veggie iced frozen mini junior child kids children baby half light low
    premium deluxe express large small spicy used refurbished"""
)
