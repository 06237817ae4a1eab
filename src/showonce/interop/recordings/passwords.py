"""Which of the recorded fields hold passwords. Neither recorder says, and both keep the text as typed."""

import re
from collections.abc import Callable, Collection, Sequence

from showonce.errors import BadInput
from showonce.interop.recordings.deeds import Deed
from showonce.learn.table import name_likeness
from showonce.page import wording
from showonce.values.dates import date_readings

_PASSWORD = re.compile(
    r"pass ?(?:word|wort|wd|phrase|code)|pwd|psw"
    r"|(?<![^\W\d_])(?:pass|pw|pin|api ?key)(?![^\W\d_])"
    r"|kennwort|mot de passe|contrase[ñn]a|senha|wachtwoord|hasło|lösenord|adgangskode|salasana|пароль|密码"
    r"|パスワード|비밀번호",
    re.IGNORECASE,
)
_UNLESS_A_CELL = re.compile(r"\b(?:secret|token)\b", re.IGNORECASE)
_OTHER_THING = re.compile(r"pin ?code|(?:boarding|day|season|gate) pass|hint|question|expir", re.IGNORECASE)
_USER = re.compile(r"user|login|e-?mail|account|benutzer|identifiant|usuario", re.IGNORECASE)
_SHORTEST_MADE_UP = 6


def _says_so(deed: Deed, in_sheet: Callable[[str], bool]) -> bool:
    element = deed.on
    if element.attribute("type") == "password":
        return True
    is_a_key = element.mentions(_UNLESS_A_CELL) and not in_sheet(deed.value)
    return (is_a_key or element.mentions(_PASSWORD)) and not element.mentions(_OTHER_THING)


def _looks_made_up(text: str) -> bool:
    ordinary = re.fullmatch(r"[^\W\d_]+|[\d\W]+|[^@]+@[^@]+\.\w+|https?://.*", text) or date_readings(text)
    return len(text) >= _SHORTEST_MADE_UP and not ordinary and len(text.split()) == 1


def _by_its_place(deeds: Sequence[Deed], in_sheet: Callable[[str], bool]) -> list[Deed]:
    """The second field of a first form of two, if that form or what was typed looks like a sign-in."""
    first = next((at for at, deed in enumerate(deeds) if deed.verb == "fill"), len(deeds))
    if [deed.verb for deed in deeds[first : first + 2]] != ["fill", "fill"] or len(deeds) < first + 3:
        return []
    user, password, submit = deeds[first : first + 3]
    if submit.verb not in ("click", "key") or in_sheet(password.value) or password.template:
        return []
    addresses = [deed.value if deed.verb == "go" else deed.arrives_at or "" for deed in deeds[:first]]
    page = next(filter(None, reversed(addresses)), "").partition("?")[0].rstrip("/").rpartition("/")[2]
    signs_in = submit.on.mentions(wording.SIGN_IN) or wording.SIGN_IN.search(page)
    unnamed = not password.on.label and not in_sheet(user.value)
    works_later = any(deed.verb == "fill" for deed in deeds[first + 3 :])
    is_likely = _looks_made_up(password.value) and unnamed and (works_later or user.on.mentions(_USER))
    return [password] if signs_in or is_likely else []


def password_deeds(
    deeds: Sequence[Deed], named: Collection[str], in_sheet: Callable[[str], bool]
) -> set[Deed]:
    """`named` are further fields, as the person or the program calls them."""
    typed = [deed for deed in deeds if deed.verb == "fill" and deed.value]
    found = {deed for deed in typed if _says_so(deed, in_sheet)} or set(_by_its_place(deeds, in_sheet))
    for name in named:
        meant = {deed for deed in typed if name_likeness(name, deed.on.words, *deed.on.names) == 1}
        if not meant:
            fields = ", ".join(dict.fromkeys(deed.on.words for deed in typed))
            raise BadInput(f'--secret names "{name}", and nothing is typed there. The fields are: {fields}.')
        found |= meant
    # Typed once more, or as the user name too, it is the same secret.
    values = {deed.value for deed in found}
    return {deed for deed in typed if deed.value in values}
