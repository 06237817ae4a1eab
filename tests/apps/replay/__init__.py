"""Chrome's own player for Recorder files, which shows that a test's recording is a real one."""

import shutil
from pathlib import Path

from playwright.async_api import async_playwright

from showonce.browser.launch import find_browser
from tests.apps.support.cache import cached
from tests.apps.support.process import run

FILES = [Path(__file__).with_name(name) for name in ("package.json", "package-lock.json", "play.mjs")]


def _install(folder):
    for file in FILES:
        shutil.copy(file, folder)
    run([shutil.which("npm") or "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder)


async def play(recording):
    """Raises unless @puppeteer/replay accepts the file and gets through every step."""
    if (browser := find_browser(headless=True)) is None:
        async with async_playwright() as playwright:
            browser = playwright.chromium.executable_path
    run(["node", cached("replay", _install, files=FILES) / "play.mjs", browser, recording])
