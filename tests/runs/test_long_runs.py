"""A long run frees old pages and replaces its tab, so that memory stays flat. The site must not notice."""

import showonce
from showonce.browser import live
from tests.apps.support.web import Reply
from tests.support.jobs import statuses, taught
from tests.support.sites import field, form, site, types

COUNTING = """<script>
  document.forms[0].visit.value = sessionStorage.visits = Number(sessionStorage.visits ?? 0) + 1;
  document.forms[0].tab.value = [window.name ||= "tab " + sessionStorage.visits, opener].join();
  document.forms[0].pages.value = history.length;
</script>"""


async def test_a_new_tab_has_the_session_storage_and_the_name_of_the_old_one(monkeypatch):
    monkeypatch.setattr(live, "_REQUESTS_A_TAB", 5)
    hidden = "".join(f"<input type=hidden name={name}>" for name in ("visit", "tab", "pages"))
    rows = [{"Name": name} for name in ("Ada", "Bo", "Cyd", "Dee", "Eli", "Fay")]
    with site(form(field("Name"), hidden) + COUNTING) as served:
        result = await showonce.run(await taught(served.url, rows, types(Name="{Name}")), rows)

    assert statuses(result) == ["done"] * 6
    assert served.column("name") == [row["Name"] for row in rows]
    assert served.column("visit")[1:] == ["1", "2", "3", "4", "5"]
    assert set(served.column("tab")) == {"tab 1,"}
    pages = list(map(int, served.column("pages")[1:]))
    assert pages != sorted(set(pages)), "The history has only grown, so the tab was never replaced."


async def test_the_pages_of_earlier_rows_are_freed(monkeypatch, page):
    monkeypatch.setattr(live, "_LOADS_A_SWEEP", 4)
    rows = [{"Name": f"Person {number}"} for number in range(12)]
    with site(form(field("Name"))) as served:
        result = await showonce.run(await taught(served.url, rows, types(Name="{Name}")), rows, page)
    counters = await (await page.context.new_cdp_session(page)).send("Memory.getDOMCounters")

    assert statuses(result) == ["done"] * 12
    assert counters["documents"] <= 10, "Each row loads two pages."


async def test_the_cache_is_emptied_now_and_then_but_the_cookies_stay(monkeypatch):
    monkeypatch.setattr(live, "_LOADS_A_SWEEP", 4)
    monkeypatch.setattr(live, "_SWEEPS_A_CACHE", 2)
    rows, fetched = [{"Name": f"Person {number}"} for number in range(11)], []

    def script(request):
        fetched.append(request.headers.get("Cookie"))
        return Reply("document.cookie = 'seen=1'", headers={"Cache-Control": "max-age=3600"})

    with site(form(field("Name")) + "<script src=/script></script>", script=script) as served:
        program = await taught(served.url, rows, types(Name="{Name}"))
        fetched.clear()
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done"] * 11
    assert fetched == [None, "seen=1", "seen=1"]
