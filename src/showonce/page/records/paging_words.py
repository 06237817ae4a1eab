"""The words, signs and class names that pagers use."""

import re

LONGEST = 48

_NEXT = (
    "next|older|forward|weiter|nächste[rs]?|vor|vorwärts|ältere|suivante?s?|siguientes?|próxim[ao]s?|proxim[ao]|"
    "seguinte|successiv[aoi]|avanti|prossim[ao]|volgende|nästa|neste|næste|seuraava|następn[aey]|dalej|další|"
    "ďalšia|következő|următoare?a?|înainte|sonraki|ileri|επόμεν[ηο]|следующ(?:ая|ие|ий)|след|далее|дальше|"
    "впер[её]д|наступна|далі|следваща|sljedeća|sledeća|naslednja|berikutnya|selanjutnya|tiếp|sau|ถัดไป|"
    "التالي|التالية|بعدی|הבא|अगला|次|次へ|다음"
)
_PAGE = (
    r"page|pages|results?|posts|entries|items|articles|products|stories|records|rows|set|\d+|seite|beiträge|"
    "einträge|página|pagina|sida|side|sivu|strona|strana|stránka|oldal|sayfa|σελίδα|страница|сторінка|"
    "halaman|trang|الصفحة|페이지"
)
_MEANINGS = {
    "next page": (
        rf"(?:go to |zur |ir a la |aller à la )?(?:the )?"
        rf"(?:(?:{_NEXT})(?: (?:{_PAGE})){{1,2}}|(?:{_PAGE}) (?:{_NEXT}))"
        r"|.* next page\b.*|next page\b.*"
        r"|下一?[页頁]|后一?页|次のページへ?|次の ?\d+ ?件"
    ),
    "next": _NEXT,
    "more": (
        r"(?:load|show|view|see|display|fetch|get) (?:\d+ )?(?:more|older|next)(?: \w+){0,2}"
        r"|more (?:results|items|posts|products|stories|articles|rows)"
        r"|(?:mehr|weitere)(?: \w+)? (?:laden|anzeigen)"
        r"|(?:voir|afficher|charger) plus(?: de \w+)?|(?:ver|cargar|mostrar|carregar) (?:más|mais)(?: \w+)?"
        r"|(?:carica|mostra) (?:altri|altro|di più)|meer (?:laden|tonen)|(?:laad|toon) meer|visa fler"
        r"|pokaż więcej|(?:показать|загрузить) (?:ещ[её]|больше)(?: \w+){0,2}"
        r"|加载更多|查看更多|もっと見る|더 ?보기"
    ),
    "just more": r"more(?: \w+){0,2}|mehr|plus|más|mais|ещ[её]|更多|continued?",
    "back": r"(?:go to )?(?:prev|previous|back|first|last|newer|end|"
    r"zurück|letzte|précédente?|dernière|anterior|"
    r"última|назад|последняя|предыдущая|末页|尾页|上一页)(?: \w+){0,2}",
    "other": r".*next (?:article|post|story|slide|image|photo|picture|video|month|year|week|day|step|product|"
    r"chapter|question|track|item)\b.*",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in _MEANINGS.items()}
_ARROWS = {
    "arrow": re.compile(r"[>›→❯▶►▸⟩〉＞⇒➔➜➝⟶]|-+>|(?:chevron|arrow|navigate)_\w*(?:right|next|forward)")
}
_ARROWS["double arrow"] = re.compile(r"»|>>|››|≫|⟫")

NEXT_NAME = re.compile(r"\b(?:next|nextpage|nextpostslink|pagenext|nextlink|forward)\b")
BACK_NAME = re.compile(r"\b(?:prev|previous|back|first|last|end|left)\b")
MORE_NAME = re.compile(r"\b(?:load|show) ?more\b")
ARROW_NAME = re.compile(r"\b(?:chevron|angle|arrow|caret) right\b|\bright arrow\b")
PAGER_NAME = re.compile(r"pagin|pager|paging|pagenav|\bpages\b|\bpage (?:nav|numbers?|links?|list|bar)")
NOT_A_PAGER = re.compile(
    r"carousel|slider|slideshow|\bslides?\b|slick|swiper|\bowl\b|lightbox|fancybox|datepicker|\bpicker\b|"
    r"wizard|\bbx\b|\bflex (?:next|direction)|post navigation|breadcrumb"
)
DISABLED_NAME = re.compile(r"(?:^|[-_])(?:disabled?|inactive|unavailable)$", re.IGNORECASE)
CURRENT_NAME = re.compile(
    r"(?<!in)active|current|selected|this-page|\b(?:cur|curr|sel|on|now)\b", re.IGNORECASE
)
PAGE_NUMBER = re.compile(r"(?:[?&](?:page|paged|pg|offset|start)=|/page/)(\d+)", re.IGNORECASE)
PAGED_ADDRESS = re.compile(
    r"[?&;][\w\[\]%-]*(?:(?:page\w*|offset|start|skip)(?:\]|%5D)?=\d|(?:cursor|after|next|token)=)"
    r"|[?&](?:p|pg|pn)=\d|\b(?:page|seite)[-_/]?\d",
    re.IGNORECASE,
)


def meaning(phrase: str) -> str | None:
    """What a control's text or label says: a key of the tables above, or None."""
    bare = " ".join(re.findall(r"[^\W_]+", phrase.lower()))
    said = next((name for name, pattern in _PATTERNS.items() if pattern.fullmatch(bare)), None)
    return said or next(
        (name for name, sign in _ARROWS.items() if sign.fullmatch(phrase.strip("[]() "))), None
    )
