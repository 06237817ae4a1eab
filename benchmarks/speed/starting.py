"""From the command to the moment at which the site has the first row. Each side is a process of its own."""

import compileall
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import showonce
from benchmarks.speed import with_playwright, with_selenium
from benchmarks.speed.launching import script_arguments
from benchmarks.speed.sites import Form
from benchmarks.speed.turns import OURS, PLAYWRIGHT, SELENIUM, Cost, compare
from tests.support.jobs import write_csv

USUAL_ROWS = 2


async def first_row(site, rows, *arguments):
    started = time.monotonic()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return Cost(1000 * (site.check(rows)[0] - started))


async def measure(options, folder):
    # pip does this for every package but one that is installed as editable.
    compileall.compile_dir(Path(showonce.__file__).parent, quiet=1)
    with Form.running() as site:
        rows, program = site.rows(options.rows or USUAL_ROWS), folder / "program.yaml"
        await site.taught(rows, program)
        sheet = write_csv(folder / "rows.csv", rows)
        commands = {
            OURS: ("-m", "showonce", "run", program, "--rows", sheet, "--again"),
            PLAYWRIGHT: (with_playwright.__file__, *script_arguments(site.url, sheet)),
            SELENIUM: (with_selenium.__file__, *script_arguments(site.url, sheet)),
        }
        sides = {name: partial(first_row, site, rows, *command) for name, command in commands.items()}
        await compare("From the command to the first row sent: ms", sides, options, turns=7)
