"""The many names of the fields, buttons and forms that most sites have.

The fields follow the autofill names of HTML
(https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#autofill).
Anything else is left to shared words and the embedding model.
"""

import re
from functools import lru_cache

from showonce.values.text import split_camel_case

AGAIN = "again"
FORMS = frozenset({"sign in", "sign up", "recover", "contact", "search", "newsletter"})
"""The notions that can also be what a whole form is for."""

# A phrase belongs to the first notion that fits it, so "first name" and "user name" are not also "name".
# A space is optional, since attributes run words together.
_NOTIONS = {
    "recover": r"(forgot(ten)?|lost|reset|recover|retrieve) (your |my |the )?pass(word)?"
    r"|password (recovery|reset|reminder)|forgot(ten)?|recover(y)?",
    "remember": r"remember( me)?( (my )?(password|log in))?|(keep me|stay|remain) (signed|logged) (in|on)"
    r"|auto(matic)? log in|persistent",
    "username": r"user (name|id)|(account|screen|nick|log in|log on|member|sign in) (name|id)"
    r"|u name|nick|user",
    "sign out": r"(sign|log) (out|off)",
    "sign in": r"(sign|log) (me )?(in|on)",
    "sign up": r"sign (me )?up|regist(er|ration)|create (an? |the |my |your |new |free )*account|new account"
    r"|join( now)?|enroll?",
    "newsletter": r"news letters?|subscri(be|ption)|mailing list|opt in|emails|offers|promotions?|updates"
    r"|marketing",
    "terms": r"terms( (of|and) (service|use|conditions))?|tos|conditions|agree(ment)?|privacy policy",
    "password": r"pass word|pass wd|pwd?|pass( phrase| code)?",
    "email": r"e mail( addr(ess)?)?|mail",
    "website": r"(web site|web|site|home page) (address|url)|web site|home page|url",
    "given name": r"(first|given|fore|christian) name|f name",
    "family name": r"(last|family|sur) name|l name",
    "middle name": r"middle (name|initial)",
    "company": r"(company|organi[sz]ation|business|firm|employer|institution)( name)?",
    "card": r"(credit )?card (number|no)|cc num(ber)?",
    "name": r"(full |real )?name",
    "phone": r"(tele|cell |mobile )?phone( (number|no))?|tel|(mobile|cell)( number)?|contact number",
    "fax": r"fax( number)?",
    "postcode": r"(post(al)?|zip) code|zip|postal",
    "city": r"city|town|suburb|locality|address level 2",
    "state": r"state|province|region|county|address level 1",
    "country": r"country",
    "street": r"street( address)?|addr(ess)?( line)?",
    "birth": r"date of birth|birth( date)?|b day|dob|born",
    "day": r"day|dd",
    "month": r"month|mm",
    "year": r"year|yy(yy)?",
    "gender": r"gender|sex",
    "subject": r"subject|topic|regarding|reason",
    "message": r"message|comments?|[ei]nquiry|feedback|questions?|msg",
    "captcha": r"(re)?captcha|(security|verification) code",
    "quantity": r"quantity|qty|how many",
    "coupon": r"(coupon|promo|discount|voucher)( code)?",
    "search": r"search( (query|terms?|text))?|query|key words?|find|look up|q",
    "contact": r"contact( us)?|get in touch",
    "basket": r"(shopping )?(basket|cart|bag)",
    "send": r"send|submit",
    "next": r"next|continue|proceed",
    "delete": r"delete|remove",
    AGAIN: r"again|confirm(ation)?|repeat|re (type|enter)|verify|conf",
}
_PATTERNS = {name: re.compile(rf"\b(?:{said.replace(' ', ' ?')})\b") for name, said in _NOTIONS.items()}
_FILLERS = frozenset(("a", "an", "the", "my", "your", "our", "please", "of", "to", "for", "and", "or", "s"))
_WORD = re.compile(r"[^\W\d_]+|\d+")


def plain(text: str) -> str:
    """Small words with single spaces, from prose or from a name like `billing_firstName2`."""
    return " ".join(_WORD.findall(split_camel_case(text).casefold()))


def stems(text: str) -> list[str]:
    """The words that tell, without a plural's ending."""
    words = _WORD.findall(re.sub(r"\be-mail", "email", text.casefold()))
    telling = [word for word in words if word not in _FILLERS] or words
    return [word.removesuffix("s") if len(word) > 3 else word for word in telling]


@lru_cache(maxsize=4096)
def _read(text: str) -> tuple[frozenset[str], str]:
    rest, found = plain(text), set()
    for name, pattern in _PATTERNS.items():
        rest, count = pattern.subn("|", rest)
        if count:
            found.add(name)
    return frozenset(found), rest.replace("|", " ")


def notions(text: str) -> frozenset[str]:
    """
    >>> sorted(notions("Re-type e-mail address"))
    ['again', 'email']
    """
    return _read(text)[0]


def other_words(text: str) -> list[str]:
    """What the text says beside its notions."""
    return [word for word in _read(text)[1].split() if word not in _FILLERS]
