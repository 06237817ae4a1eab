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
