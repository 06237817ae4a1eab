"""Rows with several commits, rows that share one, and settling what a run left open."""

import pytest

import showonce
from tests.apps.desk import Desk, add_order, order_rows
from tests.apps.sso.markup import field, form, message, page
from tests.apps.support.web import Reply, json_reply, redirect
from tests.runs.support import until
from tests.support.jobs import notes, statuses

pytestmark = pytest.mark.slow


async def test_review_marks_done_sends_again_corrects_and_skips(desk, teach):
    def fail_after_storing(order):
        if order == rows[2]:
            desk.orders.pop()
        return Reply("Oops", 500)

    rows = order_rows(5)
    rows[3]["Item"], rows[4]["Item"] = "sold out A", "sold out B"
    job = await teach(desk, rows)
    desk.on_order = fail_after_storing
    assert statuses(await job.run()) == ["done", "uncertain", "uncertain", "failed", "failed"]
    desk.on_order = lambda order: None

    listed = await job.review()
    await job.review("done", "x", "a", "c", "item", "Nut", "n", "s")
    result = await job.run()

    assert listed.output.count("Screenshot: ") == 4 and "sold out B cannot be ordered" in listed.output
    assert result.ok and statuses(result) == ["done"] * 4 + ["skipped"]
    assert desk.orders == [*rows[:3], rows[3] | {"Item": "Nut"}]
    assert "Nothing to review" in (await job.review()).output


class Shipping(Desk):
    """An order is saved, and then its delivery, on the order's own page."""

    def __init__(self):
        super().__init__()
        self.deliveries = []

    def post_(self, request):
        reply = super().post_(request)
        return redirect(f"/order/{100 + len(self.orders)}?new=1") if reply.status == 303 else reply

    def get_order(self, request, notice=""):
        notice = notice or message("status", request.query and "The order was saved.")
        return page("Delivery", notice + form([field("Town", "town")], "Book delivery", action=request.path))

    def post_order(self, request):
        if (town := request.form()["town"]) == "Atlantis":
            return self.get_order(request, message("alert", "We cannot deliver there."))
        self.deliveries.append((self.orders[int(request.path.split("/")[2]) - 101]["Item"], town))
        return page("Delivery", message("status", "The delivery was booked."))


async def order_and_ship(page, row):
    await add_order(page, row)
    await page.get_by_label("Town").fill(row["Town"])
    await page.get_by_role("button", name="Book delivery").click()
    await page.get_by_text("was booked").wait_for()


def shipments(*towns):
    return [row | {"Town": town} for row, town in zip(order_rows(len(towns)), towns, strict=True)]


def delivered(rows):
    return sorted((row["Item"], row["Town"]) for row in rows)


async def test_a_partly_sent_row_says_so_and_never_repeats_its_finished_commit(serve, teach):
    site, rows = serve(Shipping()), shipments("Leeds", "Atlantis", "Bath")
    job = await teach(site, rows, order_and_ship)

    for _ in range(2):
        result = await job.run()
        assert statuses(result) == ["done", "failed", "done"]
        assert notes(result)[1].startswith("Partly sent") and "cannot deliver" in notes(result)[1]
    await job.review("correct", "Town", "York", "n", "n")

    assert (await job.run()).ok
    assert site.orders == order_rows(3)
    assert sorted(site.deliveries) == delivered(shipments("Leeds", "York", "Bath"))


async def test_a_row_goes_on_after_a_doubtful_commit_that_did_go_through(serve, teach):
    site, rows = serve(Shipping()), shipments("Leeds", "York", "Bath")
    job, release = await teach(site, rows, order_and_ship), site.hold_at(2)
    process = await job.start()
    await until(lambda: len(site.orders) == 2)
    process.kill()
    await process.communicate()
    release.set()

    reviewed = await job.review("again", "y", f"{site.url}order/102")

    assert (await job.run()).ok, reviewed.output
    assert site.orders == order_rows(3) and sorted(site.deliveries) == delivered(rows)


class Basket(Desk):
    """Lines are added in the page, and one request saves them all."""

    _SCRIPT = """<ul id="list"></ul><button id="all">Submit all</button><p id="said"></p><script>
      const lines = [];
      document.forms[0].onsubmit = ({target}) => {
        lines.push(Object.fromEntries(new FormData(target)));
        list.insertAdjacentHTML("beforeend", `<li>${Item.value}</li>`);
        target.reset();
        return false;
      };
      all.onclick = async () => {
        await fetch("/all", {method: "POST", body: JSON.stringify(lines)});
        said.innerHTML = "<b role=status>The lines were saved.</b>";
      };
    </script>"""

    def order_page(self, notice=""):
        fields = [field(label, label, "maxlength=20") for label in self.labels]
        return page("Basket", form(fields, "Add line") + self._SCRIPT)

    def post_all(self, request):
        self.orders.append(request.json())
        return json_reply({})


async def test_rows_that_one_later_commit_saves_are_sent_together_or_not_at_all(serve, teach):
    async def add_line(page, row):
        for column, cell in row.items():
            await page.get_by_label(column).fill(cell)
        await page.get_by_role("button", name="Add line").click()

    async def submit(page, row):
        await page.get_by_role("button", name="Submit all").click()
        await page.get_by_role("status").wait_for()

    site, rows = serve(Basket()), order_rows(4)
    job = await teach(site, rows, add_line, "end_rows", submit)

    too_long = await job.run([*rows[:2], rows[2] | {"Item": "A name that does not fit the field"}, rows[3]])
    assert statuses(too_long) == ["done", "pending", "failed", "pending"], notes(too_long)
    results = [await job.run() for _ in range(2)]

    assert all(result.ok for result in results) and showonce.unsettled(job.path) == []
    assert site.orders == [rows[:1], rows[1:]]
