import asyncio
import os
import re

import pytest

from showonce.browser.launch import browsers


@pytest.mark.parametrize("switch", ["enable-features", "disable-features"])
async def test_our_switch_keeps_all_that_playwrights_own_names(switch):
    async with browsers(headless=True) as source:
        session = await (await source.get()).new_browser_cdp_session()
        command = (await session.send("SystemInfo.getInfo"))["commandLine"]

    theirs, ours = (set(names.split(",")) for names in re.findall(rf"--{switch}=(\S+)", command)[:2])
    assert theirs < ours


async def starts():
    async with browsers(headless=True) as source:
        return await (await source.blank_page()).evaluate("1 + 1") == 2


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("NODE_COMPILE_CACHE", raising=False)
    monkeypatch.delenv("NODE_DISABLE_COMPILE_CACHE", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


async def test_the_driver_is_kept_compiled_and_a_damaged_copy_is_replaced(cache):
    assert await starts()
    largest = max(cache.glob("driver/*/*"), key=lambda path: path.stat().st_size)
    kept = largest.read_bytes()
    damaged = kept[:1000] + bytes(len(kept) - 1000)
    largest.write_bytes(damaged)

    assert await starts()
    assert largest.read_bytes() != damaged


async def test_a_cache_that_cannot_be_written_stops_nothing(cache):
    cache.write_text("A file is in the folder's way.")

    assert await starts()


async def test_starts_that_overlap_leave_the_callers_variables_as_they_were(cache):
    assert await asyncio.gather(starts(), starts()) == [True, True]
    assert "NODE_COMPILE_CACHE" not in os.environ
