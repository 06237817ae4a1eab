"""The base install is light and whole, and a missing extra names the command that installs it."""

import ast
import json
import subprocess
import sys
import tomllib
from importlib.metadata import PackageNotFoundError, packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = {name: lines for name, lines in PROJECT["optional-dependencies"].items() if name != "dev"}
NEEDING = {
    "cluster": "run job.yaml --rows rows.csv --cluster tcp://127.0.0.1:1",
    "corpus": "train corpus pages.warc -o corpus.jsonl",
    "mcp": "mcp .",
    "openai": "do anything --url http://127.0.0.1:1/ --model any --model-url http://127.0.0.1:1/v1",
    "train": "train pretrain corpus.jsonl -o model",
}
_WITHOUT = """
import json, sys
hidden, commands = json.load(sys.stdin)
sys.modules.update(dict.fromkeys(hidden))
import showonce
from click.testing import CliRunner
from showonce.cli import main
for name in showonce.__all__:
    getattr(showonce, name)
import showonce.panel, showonce.interop.report, showonce.interop.export, showonce.interop.recordings
ended = {extra: CliRunner().invoke(main, command) for extra, command in commands.items()}
print(json.dumps({extra: [one.exit_code, one.output or repr(one.exception)] for extra, one in ended.items()}))
"""


@pytest.fixture(scope="module")
def providers():
    """The distributions that have each top module."""
    return {module: set(map(canonicalize_name, names)) for module, names in packages_distributions().items()}


def pulled_in(lines):
    """The distributions that pip installs for these requirements."""
    seen, waiting = set(), [(Requirement(line), "") for line in lines]
    while waiting:
        wanted, asked_by = waiting.pop()
        if wanted.marker and not wanted.marker.evaluate({"extra": asked_by}):
            continue
        for one in {(canonicalize_name(wanted.name), extra) for extra in ("", *wanted.extras)} - seen:
            seen.add(one)
            try:
                waiting += [(Requirement(line), one[1]) for line in requires(one[0]) or ()]
            except PackageNotFoundError:
                pytest.fail(f"{one[0]} is not installed")
    return {name for name, _ in seen}


def test_the_base_install_has_no_torch_dask_or_model_client():
    heavy = {"torch", "transformers", "dask", "distributed", "psycopg", "openai", "anthropic", "mcp"}
    assert pulled_in(PROJECT["dependencies"]) & heavy == set()


def test_whatever_a_module_imports_comes_with_the_base_or_with_one_extra(providers):
    installs = [pulled_in([*PROJECT["dependencies"], *lines]) for lines in EXTRAS.values()]
    for path in (ROOT / "src").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
        modules = {name.partition(".")[0] for name in names} - {"showonce", *sys.stdlib_module_names}
        assert any(all(providers.get(one, set()) & install for one in modules) for install in installs), path


def test_the_base_works_alone_and_each_missing_extra_gives_its_command(tmp_path, providers):
    base = pulled_in(PROJECT["dependencies"]) | {"showonce"}
    hidden = [module for module, names in providers.items() if not names & base]
    (tmp_path / "job.yaml").write_text(
        'showonce: 1\nstart: http://127.0.0.1:1/\nsteps: [{fill: A, with: "{A}"}, {click: B, commits: true}]'
    )
    (tmp_path / "rows.csv").write_text("A\nAda\n")
    (tmp_path / "corpus.jsonl").write_text('{"html": "<p>Text</p>"}\n' * 50)
    given = json.dumps([hidden, NEEDING])
    ran = subprocess.run(
        [sys.executable, "-c", _WITHOUT], input=given, cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    ended = json.loads(ran.stdout)
    for extra, lines in EXTRAS.items():
        status, said = ended[extra]
        command = said.splitlines()[-1]
        assert (status, f"showonce[{extra}]" in said, "-m pip install" in command) == (2, True, True), said
        assert any(Requirement(line).name in command for line in lines), said
