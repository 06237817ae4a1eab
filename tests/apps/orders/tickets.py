"""A box office with hardly a field: a seat map, an open calendar, counters, a menu, and extras in dialogs."""

from tests.apps.orders.common import Rows, Shop, file_beside, order, served
from tests.apps.support.web import NOT_FOUND, json_reply

DATE = "Performance date"
ROWS = Rows(
    ["Name", "Show"],
    """
Ana Ruiz | The Tempest | 14 March 2031 = Performance date: 2031-03-14 | , two adults = Adults: 2
    | , one child = Children: 1 | , seats C4, C5 and C6 = Seat C4 + Seat C5 + Seat C6
    | , a parking pass = Parking pass | , mobile entry = Mobile entry
Ben Okoro | Swan Lake | on 2 April 2031 = Performance date: 2031-04-02 | , seat A7 = Seat A7
    | , a souvenir poster = Souvenir poster | , send the tickets by post = By post | , cloakroom = Cloakroom
Cleo Marsh | Jazz Night | March 21, 2031 = Performance date: 2031-03-21 | . 3 adults = Adults: 3
    | . Row D seats 1 to 3 = Seat D1 + Seat D2 + Seat D3 | . Access to the VIP lounge = VIP lounge
    | . A tote bag = Tote bag
Dev Patel | The Tempest | 2031-03-15 = Performance date: 2031-03-15 | ; two kids = Children: 2
    | ; E10-E12 = Seat E10 + Seat E11 + Seat E12 | ; a programme = Printed programme
    | ; I'll collect them at the box office = Collect at the box office
Eva Lind | Swan Lake | Saturday 10 May 2031 = Performance date: 2031-05-10 | , one senior = Seniors: 1
    | , seats 5 and 6 in row B = Seat B5 + Seat B6 | , we need parking = Parking pass
    | , print at home = Print at home
Finn Walsh | Jazz Night | for 7 March 2031 = Performance date: 2031-03-07 | , row F seat 12 = Seat F12
    | , a signed photo = Signed photograph | , tickets on my mobile = Mobile entry | , vip lounge = VIP lounge
Gia Conti | The Tempest | 28 Feb 2031 = Performance date: 2031-02-28 | , 2 adults = Adults: 2
    | and 2 seniors = Seniors: 2 | , A1, A2, A3 and A4 = Seat A1 + Seat A2 + Seat A3 + Seat A4
    | , the poster = Souvenir poster
Hal Berg | Swan Lake | April 18 2031 = Performance date: 2031-04-18 | , c9 = Seat C9
    | , printed program = Printed programme | , use of the cloakroom = Cloakroom | , by post please = By post
Ines Faro | Jazz Night | 1st March 2031 = Performance date: 2031-03-01 | , 1 child = Children: 1
    | , seats B1 & B2 = Seat B1 + Seat B2 | , tote bag = Tote bag | , parkng pass = Parking pass
Jon Abara | The Tempest | 30 March 2031 = Performance date: 2031-03-30 | , a pair of adults = Adults: 2
    | , F1 and F2 = Seat F1 + Seat F2 | , mobile entry = Mobile entry
    | , signed photograph = Signed photograph
""",
    as_it_comes=["Print at home"],
)
_AS_IT_COMES = {"Adults: 1", "Children: 0", "Seniors: 0", "Print at home", f"{DATE}: "}
_SOUVENIRS = ("Souvenir poster", "Tote bag", "Signed photograph")
_DELIVERIES = ("Print at home", "Mobile entry", "Collect at the box office", "By post")


class BoxOffice(Shop):
    def answer(self, request):
        if request.path == "/book":
            sent = request.json()
            chosen = {f"{DATE}: {sent['day']}", *(f"Seat {seat}" for seat in sent["seats"]), *sent["others"]}
            self.orders.append(order(sent["who"], sent["show"], chosen - _AS_IT_COMES))
            return json_reply({})
        if request.path == "/sold":
            booked = (c for one in self.orders if one["Item"] == request.query["show"] for c in one["Chosen"])
            return json_reply(["D7", "D8", *(one[5:] for one in booked if one.startswith("Seat "))])
        name = {"/": "tickets.html", "/calendar.js": "calendar.js"}.get(request.path)
        return file_beside(name) if name else NOT_FOUND


def running():
    return served(BoxOffice())


async def _choose(page, choice):
    label, _, value = choice.partition(": ")
    if label == DATE:
        away = int(value[5:7]) - 3
        for _ in range(abs(away)):
            await page.locator(".next" if away > 0 else ".prev").click()
        await page.locator(f'[data-day="{int(value[8:])}"]').click()
    elif value:
        for _ in range(int(value) - (label == "Adults")):
            await page.locator("li", has_text=label).get_by_text("+").click()
    elif label.startswith("Seat "):
        await page.locator(f'.line:has(b:text-is("{label[5]}"))').get_by_text(label[6:], exact=True).click()
    elif label in _DELIVERIES:
        await page.get_by_role("button", name="Ticket delivery").click()
        await page.get_by_role("menuitemradio", name=label).click()
    else:
        await page.get_by_text("Souvenirs" if label in _SOUVENIRS else "At the venue").click()
        await page.locator(".extra", has_text=label).get_by_role("button").click()
        await page.get_by_role("button", name="Done").click()


async def teacher(page, row):
    await page.locator("article", has_text=row["Show"]).get_by_role("button").click()
    await page.get_by_placeholder("Name on the booking").fill(row["Name"])
    for choice in ROWS.choices(row):
        await _choose(page, choice)
    await page.get_by_role("button", name="Book now").click()
    await page.get_by_text("Booked for").wait_for()
