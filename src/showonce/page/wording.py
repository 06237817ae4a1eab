"""The words by which pages say what a control does and how things went, in the commonest languages.

Words only ever add to the evidence of roles, states and requests; no outcome rests on them alone.
"""

import re
from collections.abc import Sequence


def _any(*words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(words)})(?!\w)", re.IGNORECASE)


SUCCESS = _any(
    r"success\w*", "saved", "added", "created", "updated", "changed", "inserted", "submitted", "sent",
    "stored", "recorded", "registered", "received", "placed", "booked", "confirmed", "completed?",
    "deleted", "removed", "approved", "executed", "uploaded", "done", "thanks?", "gespeichert",
    "erfolgreich", "angelegt", "danke", r"enregistr[ée]\w*", r"cré[ée]\w*", "succès", "merci",
    "guardad[oa]", "cread[oa]", "éxito", "gracias", "salvat[oa]", "opgeslagen", "sucesso",
)  # fmt: skip
TROUBLE = _any(
    r"errors?", "invalid", r"fail\w*", "required", "must", "cannot", r"\w+n['’]t", "not", "unable",
    "already", "duplicate", "denied", "rejected", "refused", "forbidden", "wrong", "incorrect", "missing",
    "sorry", "too", "unsaved", "nothing", "fehler", "nicht", "ungültig", "bereits", "erreur", "invalide",
    "obligatoire", "déjà", "pas", "inválid[oa]", "obligatorio", "errore", "fout", "niet",
)  # fmt: skip
_DENIAL = _any("not", r"\w+n['’]t", "cannot", "unable", r"fail\w*", "already", "nicht", "pas", "niet")
INTO_BASKET = re.compile(r"\b(?:add|put)\b.*\b(?:basket|cart|bag|trolley|tray|order)\b", re.IGNORECASE)
MISHAP = _any(
    "went wrong", "unexpected(?:ly)?", "internal", "server error", "timed? ?out", "network error",
    "gateway",
)  # fmt: skip
BUSY = _any("saving", "sending", "loading", "submitting", "processing", "searching", "working", "please wait")
LOOKS = _any(
    "search", "find", "filter", "look ?up", "preview", "check", "validate", "verify", "(?:re)?calculate",
    "refresh", "show", "view", "review", "suchen?", "vorschau", "(?:re)?chercher", "aperçu", "buscar",
    "cerca", "zoeken",
)  # fmt: skip
SAVES = _any(
    "save", "submit", "create", "add", "send", "confirm", "update", "delete", "remove", "approve",
    "reject", "pay", "order", "book", "register", "publish", "post", "finish", "mark", "archive",
    "check ?(?:in|out)", "speichern", "senden", "enregistrer", "envoyer", "guardar", "enviar", "salva",
    "opslaan",
)  # fmt: skip
ONWARD = _any(
    "next", "continue", "proceed", "weiter", "suivant", "continuer", "siguiente", "avanti", "volgende",
)  # fmt: skip
DISMISSES = re.compile(
    r"\W*(?:[x×✕✖]|ok(?:ay)?|close|dismiss|hide|skip|got it|no,? thank(?:s| you)|not now"
    r"|(?:maybe |remind me )?later|i understand"
    r"|understood|schließen|fermer|cerrar|chiudi|sluiten|)\W*|(?:close|dismiss) .*",
    re.IGNORECASE,
)
CONSENT = _any("cookies?", "consent")
SIGN_IN = _any(
    "(?:log|sign)[ _-]?(?:in|on)", "authori[sz]e", "auth", "oauth2?", "sso", "saml", "anmelden",
    "connexion",
)  # fmt: skip
ONE_TIME_CODE = _any(
    "one[ _-]?time", "t?otp", "2fa", "mfa", "two[ -](?:factor|step)",
    r"(?:verification|security|authenticat\w+|sms) code",
)  # fmt: skip
FORGERY_TOKEN = re.compile(r"[cx]srf|token|nonce", re.IGNORECASE)
HUMAN_CHECK = re.compile(
    r"captcha|not a robot|(?:verify|confirm|prove) (?:that )?you(?: are|['’]re) (?:a )?human", re.IGNORECASE
)
MORE = re.compile(r"^\s*[+＋▲]\s*$|increas|increment|plus|\bmore\b|\bup\b|add one", re.IGNORECASE)
LESS = re.compile(
    r"^\s*[-−–▼]\s*$|decreas|decrement|minus|\bless\b|\bfewer\b|\bdown\b|remove one", re.IGNORECASE
)
NOTHING_FOUND = re.compile(
    r"^\W*(?:no|0|zero|keine?|aucune?) \w|(?:found|returned|showing|are) (?:no|0) \w"
    r"|nothing (?:found|match|here|to)|(?:not|n['’]t) (?:match|find) any"
    r"|is empty|sin resultados|\(0\)$|: 0$",
    re.IGNORECASE,
)
AGREES = _any("accept", "agree", "allow", "reject", "decline", "akzeptieren", "accepter", "aceptar")
NAMING_TAGS = ("label", "legend", "th", "dt", "option", "a")
_WAITING = re.compile(r"loading(?: \w+){0,2}\W*|please wait\W*", re.IGNORECASE)
_LONGEST_SIGN = 40


def says_busy(text: str, *, is_name: bool = False) -> bool:
    """Without its dots, "Processing" may be the status of an order, and "Loading bay" the name of a field."""
    text = text.strip()
    if not 0 < len(text) < _LONGEST_SIGN:
        return False
    if text.endswith(("…", "...")):
        return bool(BUSY.match(text))
    return bool(_WAITING.fullmatch(text)) and not (is_name and re.match(r"(?i)loading \w", text))


def counts_nothing(line: str, wild: Sequence[str]) -> bool:
    """Whether a number in it is 0, as in "0 rows changed". One of a row of tallies may be: "Open (0)"."""
    return "0" in wild and len(re.findall(r"\(\d+\)", line)) < 2


def is_praise(line: str) -> bool:
    """Whether a line says that something has worked."""
    first = re.split(r"[.!,]\s", line)[0]
    return (
        bool(SUCCESS.search(line))
        and not BUSY.search(line)
        and not (SUCCESS.search(first) and _DENIAL.search(first))
    )
