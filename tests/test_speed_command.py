"""The benchmark command still runs, and its sides still get their jobs right. It checks them itself."""

import re
import subprocess
import sys

import pytest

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
