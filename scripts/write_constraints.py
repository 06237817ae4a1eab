"""Pin the newest versions that pyproject.toml allows, whatever happens to be installed."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The project itself, and the installers that come with an environment.
UNPINNED = {"showonce", "pip", "setuptools"}


def _public(version: str) -> str:
    """Without a build's label, such as +cpu, which only some indexes have."""
    return version.partition("+")[0]


def main() -> None:
    resolve = ["install", "--dry-run", "--ignore-installed", "--quiet", "--report", "-", ".[dev]"]
    # Options go to pip: `--constraint constraints.txt` keeps the pins, and only adds to them.
    resolve += sys.argv[1:]
    report = subprocess.check_output([sys.executable, "-m", "pip", *resolve], cwd=ROOT)
    versions = {
        re.sub(r"[-_.]+", "-", package["metadata"]["name"]).lower(): _public(package["metadata"]["version"])
        for package in json.loads(report)["install"]
    }
    pins = [f"{name}=={versions[name]}\n" for name in sorted(versions.keys() - UNPINNED)]
    (ROOT / "constraints.txt").write_text("".join(pins))


if __name__ == "__main__":
    main()
