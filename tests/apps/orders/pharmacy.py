"""A pharmacy in tables: a form of three pages, whose draft the server keeps and shows to the next refill."""

import secrets
from dataclasses import dataclass, field
from html import escape

from tests.apps.orders.common import MEMO, Rows, Shop, file_beside, html, order, served
from tests.apps.support.person import click_and_load
from tests.apps.support.web import NOT_FOUND, redirect

MEDICINES = ["Ibuprofen", "Amoxicillin", "Cetirizine"]
# The first of each group is what a refill gets unless it says otherwise.
SELECTS = {
    "Strength": ["200 mg", "400 mg", "600 mg"],
    "Supply": ["30-day supply", "60-day supply", "90-day supply"],
}
RADIOS = {
    "Form": ["Tablets", "Capsules", "Liquid"],
    "Generic substitute": ["No", "Yes"],
    "Collection": ["Collect at the counter", "Home delivery", "Drive-through"],
    "Payment": ["Pay by card", "Bill insurance", "Pay in cash"],
}
BOXES = {
    "Packaging": ["Easy-open cap", "Large-print label", "Blister pack", "Paper leaflet"],
    "Services": ["Automatic refills", "Text message reminders", "Pharmacist consultation"],
    "From the shelf": ["Adhesive bandages", "Digital thermometer", "Cough syrup"],
}
_TICKED = {"Paper leaflet"}
DATE = "Needed on"
ROWS = Rows(
    ["Patient", "Medicine"],
    """
Ana Ruiz | Ibuprofen | 400 mg = 400 mg | , capsules = Capsules | , easy open cap = Easy-open cap
    | , home delivery = Home delivery | , needed on 14 March 2031 = Needed on: 2031-03-14
    | , bill my insurance = Bill insurance
Ben Okoro | Amoxicillin | liquid form = Liquid | , 600mg = 600 mg
    | , a generic is fine = Generic substitute: Yes | , send me text reminders = Text message reminders
    | , drive-thru = Drive-through
Cleo Marsh | Cetirizine | 90 day supply = 90-day supply | . Large print on the label = Large-print label
    | . No leaflet = Paper leaflet: no | . Deliver it to my home = Home delivery
    | . For April 2, 2031 = Needed on: 2031-04-02
Dev Patel | Ibuprofen | six hundred milligrams = 600 mg | ; enough for two months = 60-day supply
    | ; blister packs = Blister pack | ; I'll pay cash = Pay in cash
    | ; a digtal thermomter = Digital thermometer
Eva Lind | Amoxicillin | tablets = Tablets | , refill automatically = Automatic refills
    | , talk to the pharmacist = Pharmacist consultation | , cough syrup = Cough syrup
    | , pay by card = Pay by card
Finn Walsh | Cetirizine | as a liquid = Liquid | , leave out the leaflet = Paper leaflet: no
    | , some bandages = Adhesive bandages | , 2031-05-20 = Needed on: 2031-05-20
    | , charge it to insurance = Bill insurance
Gia Conti | Ibuprofen | 400mg strength = 400 mg | , generic substitute = Generic substitute: Yes
    | , 60 days = 60-day supply | , easy-open cap please = Easy-open cap
    | , I will collect at the counter = Collect at the counter
Hal Berg | Amoxicillin | capsuls = Capsules | , three month supply = 90-day supply
    | , automatic refills = Automatic refills | and text reminders = Text message reminders
    | , drive through = Drive-through
Ines Faro | Cetirizine | 200 mg = 200 mg | , large-print label = Large-print label
    | , a thermometer = Digital thermometer | , home delivery = Home delivery
    | , need it on 28th February 2031 = Needed on: 2031-02-28
Jon Abara | Ibuprofen | in a blister pack = Blister pack | , no paper leaflet = Paper leaflet: no
    | , pharmacist consultation = Pharmacist consultation | , cash = Pay in cash | , 600 mg = 600 mg
""",
    as_it_comes=["Tablets", "200 mg", "Pay by card", "Collect at the counter"],
)
PAGES = [
    ["Strength", "Supply", "Form", "Generic substitute"],
    ["Packaging", "Services", "From the shelf"],
    ["Collection", DATE, "Payment"],
]
_OPENS = "const body = this.nextElementSibling; this.ariaExpanded = body.hidden; body.hidden = !body.hidden"
_PICKER = f"""<input id="needed" name="{DATE}" aria-label="{DATE}" readonly value="{{}}">
<div id="picker"></div>
<script src="/calendar.js"></script><script>needed.onclick = () => calendar(picker, (day) => {{{{
  needed.value = day.split("-").reverse().join("."); picker.replaceChildren(); }}}});</script>"""


def _select(name, labels, chosen):
    options = "".join(f"<option{' selected' * (label == chosen)}>{label}" for label in labels)
    return f'<select name="{name}">{options}</select>'


def _line(name, draft):
    if name in BOXES:
        boxes = "".join(
            f'<div><input type="checkbox" role="switch" id="{label}" name="{label}"'
            f"{' checked' * bool(draft.get(label, label in _TICKED))}>"
            f'<label for="{label}">{label}</label></div>'
            for label in BOXES[name]
        )
        opener = f'<button type="button" aria-expanded="false" onclick="{_OPENS}">{name}</button>'
        return f"<tr><td colspan=2>{opener}<div hidden>{boxes}</div></td></tr>"
    if name in SELECTS:
        cell = _select(name, SELECTS[name], draft.get(name))
    elif name in RADIOS:
        cell = "".join(
            f'<input type="radio" name="{name}" value="{label}"'
            f"{' checked' * (label == draft.get(name, RADIOS[name][0]))}> {label} "
            for label in RADIOS[name]
        )
    else:
        cell = _PICKER.format(draft.get(name, ""))
    return f"<tr><th>{name}</th><td>{cell}</td></tr>"


def _page(number, draft):
    lines = "".join(_line(name, draft) for name in PAGES[number])
    if number == 0:
        lines = (
            '<tr><th>Patient</th><td><input name="Patient"></td></tr>'
            f"<tr><th>Medicine</th><td>{_select('Medicine', MEDICINES, None)}</td></tr>{lines}"
        )
    last = '<tr><th>Note for the pharmacist</th><td><textarea name="memo"></textarea></td></tr>' * (
        number == 2
    )
    button = f'<input type="submit" value="{"Request refill" if number == 2 else "Continue"}">'
    return html(
        f'<h1>Refill</h1><form method="post" action="/?page={number}"><table>{lines}{last}</table>{button}'
    )


@dataclass
class Pharmacy(Shop):
    drafts: dict = field(default_factory=dict)
    one_draft: bool = False
    """All sessions share it, as they would an account's."""

    def answer(self, request):
        if request.path == "/calendar.js":
            return file_beside("calendar.js")
        if request.path == "/sent":
            return html(f'<p role="status">The refill for {escape(self.orders[-1]["Who"])} was received.</p>')
        if request.path != "/":
            return NOT_FOUND
        session, number = request.cookie("session") or secrets.token_hex(8), int(request.query.get("page", 0))
        draft = self.drafts.setdefault("" if self.one_draft else session, {})
        if request.method == "GET":
            return _page(number, draft)
        draft |= {label: "" for name in PAGES[number] for label in BOXES.get(name, ())} | request.form()
        if number == 2:
            self.orders.append(_refill(draft))
            draft.clear()
        return redirect("/sent" if number == 2 else f"/?page={number + 1}", cookie=f"session={session}")


def _refill(draft):
    changed = {name: draft[name] for name, labels in (SELECTS | RADIOS).items() if draft[name] != labels[0]}
    chosen = {f"{name}: Yes" if value == "Yes" else value for name, value in changed.items()}
    boxes = [
        label for labels in BOXES.values() for label in labels if bool(draft[label]) != (label in _TICKED)
    ]
    chosen |= {label if draft[label] else f"{label}: no" for label in boxes}
    chosen |= {f"{DATE}: {'-'.join(draft[DATE].split('.')[::-1])}"} if draft[DATE] else set()
    chosen |= {MEMO + draft["memo"]} if draft["memo"] else set()
    return order(draft["Patient"], draft["Medicine"], chosen)


def running(**options):
    return served(Pharmacy(**options))


async def _choose(page, name, choice):
    label, _, value = choice.partition(": ")
    if label in SELECTS.get(name, ()):
        await page.locator(f'[name="{name}"]').select_option(label)
    elif label in RADIOS.get(name, ()) or (label == name and name in RADIOS):
        await page.locator(f'[name="{name}"][value="{value or label}"]').check()
    elif label in BOXES.get(name, ()):
        if not await page.get_by_label(label).is_visible():
            await page.get_by_role("button", name=name).click()
        await page.get_by_label(label).set_checked(value != "no")
    elif label == name:
        await page.get_by_label(DATE).click()
        away = int(value[5:7]) - 3
        for _ in range(abs(away)):
            await page.locator(".next" if away > 0 else ".prev").click()
        await page.locator(f'[data-day="{int(value[8:])}"]').click()


async def teacher(page, row):
    await page.locator("[name=Patient]").fill(row["Patient"])
    await page.locator("[name=Medicine]").select_option(row["Medicine"])
    for names in PAGES:
        for name in names:
            for choice in ROWS.choices(row):
                await _choose(page, name, choice)
        await click_and_load(page, page.locator("[type=submit]"))
