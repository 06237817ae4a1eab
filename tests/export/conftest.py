import asyncio
import csv
import io
import os
import re
import sys
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import showonce


def link_library(name, folder):
    """Put links to an installed library, and to those that it requires, into the folder."""
    library = distribution(name)
    for top in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
        if not (folder / top).exists():
            (folder / top).symlink_to(library.locate_file(top))
    for needed in map(Requirement, library.requires or ()):
        if needed.marker is None or needed.marker.evaluate({"extra": ""}):
            link_library(needed.name, folder)


@dataclass
class Ran:
    status: int
    output: str
    errors: str

    @property
    def records(self):
        return list(csv.DictReader(io.StringIO(self.output, newline="")))

    def column(self, name):
        return [record[name] for record in self.records]


async def run_alone(script: Path, *arguments):
    """Run a script in a Python that has only the libraries which the script's heading names."""
    libraries = script.with_name(f"{script.stem}-libraries")
    libraries.mkdir(exist_ok=True)
    for name in re.search(r"pip install (.*)", script.read_text())[1].split():
        link_library(name, libraries)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-S", "-P", script, *map(str, arguments)),
        env={**os.environ, "PYTHONPATH": str(libraries)},
        cwd=script.parent,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    output, errors = (stream.decode() for stream in await process.communicate())
    assert "Traceback" not in errors, errors
    return Ran(process.returncode, output, errors)


@pytest.fixture
def exported(tmp_path):
    """Exports a program and runs its script."""

    async def run(program, *arguments):
        showonce.export(program, tmp_path / "script.py")
        return await run_alone(tmp_path / "script.py", *arguments)

    return run
