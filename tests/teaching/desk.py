"""A person at a screen: `showonce` in a process of its own, and a second Playwright client as their hands."""

import asyncio
import os
import socket
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.request import ProxyHandler, build_opener

from playwright.async_api import Error, Page, expect

from showonce.browser.launch import find_browser
from tests.apps.axe import serious_findings
from tests.support.jobs import Finished, start_command

PATIENCE_S = 90
_SORTS_IN_VIEW = """[...document.querySelectorAll("body *")].filter(one => one.checkVisibility()).map(one =>
    [one.parentElement.closest("section, main, dialog, footer")?.id, one.tagName, one.className].join())"""
_checked_by_axe = set()


@contextmanager
def xvfb(size="1280x900"):
    """Yields the name of a new display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def write_browser_wrapper(path, browser):
    """A browser that also listens on the returned loopback port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    path.write_text(f'#!/bin/sh\nexec "{browser}" --remote-debugging-port={port} "$@"\n')
    path.chmod(0o755)
    return port


@dataclass
class Person:
    process: asyncio.subprocess.Process
    page: Page
    panel: Page

    async def press(self, name):
        """A button of the panel, and wait until it has had its effect."""
        await self.panel.get_by_role("button", name=name, exact=True).click()
        await self.waits()

    async def waits(self):
        await expect(self.panel.locator("body")).not_to_have_attribute("aria-busy", "true")
        await self._passes_axe()

    async def _passes_axe(self):
        """Each view that any test comes to is checked, if it has a sort of element that none had before."""
        sorts = set(await self.panel.evaluate(_SORTS_IN_VIEW))
        if not sorts <= _checked_by_axe:
            assert await serious_findings(self.panel) == []
            _checked_by_axe.update(sorts)

    async def sees(self, text):
        await expect(self.panel.get_by_text(text).filter(visible=True).first).to_be_visible()
        await self._passes_axe()

    async def row(self):
        await expect(self.panel.locator("dt").first).to_be_visible()
        names, cells = [await self.panel.locator(tag).all_inner_texts() for tag in ("dt", "dd")]
        return {name: "" if cell == "empty" else cell for name, cell in zip(names, cells, strict=True)}

    async def drag(self, column, field):
        """Playwright drags within one page only, so what the browser picks up is carried over by hand."""
        source, target = [await one.context.new_cdp_session(one) for one in (self.panel, self.page)]
        lifted = asyncio.get_running_loop().create_future()
        source.on("Input.dragIntercepted", lambda message: lifted.set_result(message["data"]))
        await source.send("Input.setInterceptDrags", {"enabled": True})
        start = await _middle(self.panel.get_by_role("button", name=f"Copy {column}:"))
        for kind, shift in (("mousePressed", 0), ("mouseMoved", 8), ("mouseMoved", 20)):
            event = {"type": kind, "x": start["x"] - shift, "y": start["y"], "button": "left", "buttons": 1}
            await source.send("Input.dispatchMouseEvent", {**event, "clickCount": 1})
        data = await asyncio.wait_for(lifted, PATIENCE_S)
        for kind in ("dragEnter", "dragOver", "drop"):
            await target.send("Input.dispatchDragEvent", {"type": kind, "data": data, **await _middle(field)})
        await source.send("Input.dispatchDragEvent", {"type": "dragCancel", "data": data, **start})
        await source.send("Input.dispatchMouseEvent", {"type": "mouseReleased", "button": "left", **start})

    async def close(self, name="Close"):
        # The window may close before Playwright has seen the click through.
        await expect(self.panel.get_by_role("button", name=name)).to_be_visible()
        with suppress(Error):
            await self.panel.get_by_role("button", name=name).click()
        return await self.ended()

    async def save(self):
        return await self.close("Save program")

    async def finish(self):
        await self.press("Finish")
        return await self.save()

    async def ended(self):
        output = (await asyncio.wait_for(self.process.communicate(), PATIENCE_S))[0].decode()
        assert "Traceback" not in output, output
        return Finished(self.process.returncode, output)


async def _middle(locator):
    box = await locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Desk:
    def __init__(self, playwright, folder, monkeypatch):
        self._playwright = playwright
        self._wrapper = folder / "browser"
        self._monkeypatch = monkeypatch
        self._processes = []

    async def start(self, *arguments, typed=""):
        """Run a command that opens the panel, and sit down in front of it."""
        chromium = self._playwright.chromium
        port = write_browser_wrapper(self._wrapper, find_browser(headless=False) or chromium.executable_path)
        with self._monkeypatch.context() as patch:
            patch.setenv("SHOWONCE_BROWSER", str(self._wrapper))
            process = await start_command(*arguments)
        self._processes.append(process)
        process.stdin.write(typed.encode())
        async with asyncio.timeout(PATIENCE_S):
            while not await _has_panel(port):
                assert process.returncode is None, (await process.stdout.read()).decode()
                await asyncio.sleep(0.2)
        browser = await chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
        pages = [page for context in browser.contexts for page in context.pages]
        [page] = [one for one in pages if one.url.startswith("http")]
        [panel] = [one for one in pages if await one.title() == "showonce"]
        await expect(panel.locator("body")).to_have_attribute("aria-busy", "false")
        return Person(process, page, panel)

    async def clear(self):
        for process in self._processes:
            if process.returncode is None:
                process.terminate()
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.communicate(), 20)
            if process.returncode is None:
                os.killpg(process.pid, 9)


async def _has_panel(port):
    def listed():
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/json") as reply:
            return b'"title": "showonce"' in reply.read()

    with suppress(OSError):
        return await asyncio.to_thread(listed)
    return False
