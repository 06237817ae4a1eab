"""The benchmark command still runs, and its sides still get their jobs right. It checks them itself."""

import re
import socket
import subprocess
import sys

import pytest
from selenium.webdriver.common import utils

from benchmarks.speed.launching import selenium_browser
from tests.apps.support.cache import ROOT


@pytest.mark.slow
def test_the_speed_benchmark_compares_every_side():
    command = sys.executable, "-m", "benchmarks.speed", "form", "--rows", "1", "--turns", "1", "--pages", "1"

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert re.findall(r"^  (\w+) .* times as", done.stdout, re.MULTILINE) == [
        "Playwright",
        "Selenium",
        "floor",
    ]


def test_selenium_starts_although_its_port_was_taken_meanwhile(monkeypatch):
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        ports = [other.getsockname()[1], utils.free_port()]
        monkeypatch.setattr(utils, "free_port", lambda: ports.pop(0))

        with selenium_browser() as driver:
            assert driver.execute_script("return 1 + 1") == 2

    assert not ports
