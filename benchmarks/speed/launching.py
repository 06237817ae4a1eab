"""The peers' browsers: the one that showonce uses, with the same switches."""

from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from benchmarks.speed import with_selenium
from showonce.browser.launch import find_browser
from showonce.browser.switches import SWITCHES


@asynccontextmanager
async def playwright_browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=find_browser(headless=True), args=SWITCHES)


def selenium_browser():
    return with_selenium.chrome(find_browser(headless=True), SWITCHES)


def script_arguments(url, sheet):
    """What either script takes as a command."""
    return find_browser(headless=True) or "", url, sheet, *SWITCHES
