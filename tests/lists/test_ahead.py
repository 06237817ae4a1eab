"""Reading items' pages in further tabs, and the sites on which that would be wrong."""

import threading
import time

import pytest

import showonce
from tests.apps.support.web import Reply
from tests.lists import sites
from tests.lists.sites import only
from tests.lists.test_links import asked, show, with_script

pytestmark = pytest.mark.slow

# With nothing to load but itself, a page would be read before the next one is asked for.
SLOW_TO_DRAW = "<img src=/portrait>"


class Shop:
    """Notes how many people were asked for at once, and how many while another's page was still loading."""

    def __init__(self, job):
        self.job, self.site = job, job.site
        self.site.people, self.site.size = sites.people(32), 16
        sites.served_pages(self.site, link="")
        self.site.routes |= {"/person": self._person, "/portrait": self._portrait}
        self.body = self.site.person
        self._lock = threading.Lock()
        self._asking = self._drawing = self.most_at_once = self.overlaps = 0

    def _person(self, request):
        with self._lock:
            self._asking += 1
            self.most_at_once = max(self.most_at_once, self._asking)
            self.overlaps += self._drawing > 0
        time.sleep(0.04)
        with self._lock:
            self._asking -= 1
            self.overlaps += self._drawing > 0
        reply = self.body(request)
        return Reply(reply.body + SLOW_TO_DRAW, reply.status, headers=reply.headers)

    def _portrait(self, request):
        with self._lock:
            self._drawing += 1
        time.sleep(0.06)
        with self._lock:
            self._drawing -= 1
        return Reply("", 404)

    async def run(self, **options):
        if self.job.program is None:
            await show(self.job, pages=True)
        self.site.log.clear()
        self.overlaps = 0
        return await showonce.run(self.job.program, timeout_s=8, **options)

    @property
    def everyone(self):
        return only(self.site.people, "Name", "Email")


@pytest.fixture
def shop(job):
    return Shop(job)


async def test_the_next_page_is_sent_while_one_is_read_and_each_is_asked_for_once(shop):
    assert (await shop.run()).records == shop.everyone
    assert asked(shop.site, "/person", "id") == [person["Id"] for person in shop.site.people]
    assert (shop.most_at_once, shop.overlaps > 5) == (1, True)

    assert (await shop.run(limit=14)).records == shop.everyone[:14]
    assert len(asked(shop.site, "/person", "id")) == 14

    assert (await shop.run(workers=3)).records == shop.everyone
    assert len(asked(shop.site, "/person", "id")) == 32
    assert shop.most_at_once in (2, 3)


@pytest.mark.parametrize(
    "asking",
    ["<script>fetch('/email').then(r => r.text()).then(eval)</script>", "<script src=/email></script>"],
)
async def test_a_page_that_asks_the_session_for_its_record_is_read_alone(shop, asking):
    site, last = shop.site, []

    def person(request):
        last[:] = [site.find(request)]
        if int(request.query["id"]) < 108:
            return site.person(request)
        return sites.html(f"<h1>{last[0]['Name']}</h1>{sites.facts(last[0] | {'Email': ''})}{asking}")

    def email(request):
        time.sleep(0.15)
        return Reply(f"document.querySelector('.email').append('{last[0]['Email']}')", 200, "text/javascript")

    shop.body = person
    site.routes["/email"] = email

    assert (await shop.run()).records == shop.everyone


async def test_each_page_of_the_list_hands_its_session_storage_on(shop):
    with_script(shop.site, "sessionStorage.page = new URLSearchParams(location.search).get('page') ?? 1")
    mark = "<script>document.querySelector('.email').prepend(sessionStorage.page + '.')</script>"
    shop.body = lambda request: Reply(shop.site.person(request).body + mark)

    emails = [record["Email"] for record in (await shop.run()).records]

    assert emails == [f"{1 + at // 16}.{one['Email']}" for at, one in enumerate(shop.site.people)]
    assert shop.overlaps > 5


async def test_a_missing_item_and_a_pause_cost_no_other_item(shop):
    refusals = [Reply("Slow down", 429, headers={"Retry-After": "1"})]

    def person(request):
        if request.query["id"] == "120" and refusals:
            return refusals.pop()
        return Reply("Gone", 404) if request.query["id"] == "107" else shop.site.person(request)

    shop.body = person
    result = await shop.run()

    assert result.records == shop.everyone[:7] + shop.everyone[8:]
    assert not result.ok and "Hal Stone" in str(result.problems)
