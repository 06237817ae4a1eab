"""`showonce demo`, and what `showonce teach` refuses before it opens a browser."""

import re
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from showonce.api.teaching import web_address
from showonce.browser import launch
from showonce.cli import main
from showonce.errors import BadInput
from showonce.practice import SHEET, teacher
from tests.support.jobs import command, start_command, taught

ROOT = Path(__file__).parents[2]
CHECKED = "The site holds 12 customers; 12 of 12 match the sheet."


@pytest.mark.slow
async def test_the_demo_needs_no_screen_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("SHOWONCE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", "that of another site")
    finished = await command("demo")
    assert finished.status == 0, finished.output
    assert "Fill Customer with First + Last" in finished.output
    assert CHECKED in finished.output
    assert finished.output.rstrip().endswith("showonce demo --serve")
    assert list(tmp_path.iterdir()) == []


async def test_serving_writes_the_sheet_beside_a_file_of_that_name(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "customers.csv").write_text("mine")
    process = await start_command("demo", "--serve", "--port", 0)
    try:
        said = (await process.stdout.readuntil(b"Ctrl-C")).decode()
        url = re.search(r"showonce teach (\S+) --rows customers-2.csv -o customers.yaml", said)[1]
        await page.goto(url)
        await teacher.sign_in(page)
        await page.get_by_role("button", name="Add customer").click()
        assert await page.get_by_role("alert").first.inner_text() == "Customer is required."
    finally:
        process.send_signal(signal.SIGINT)
        await process.communicate()
    assert process.returncode == 0
    assert (tmp_path / "customers.csv").read_text() == "mine"
    assert (tmp_path / "customers-2.csv").read_bytes() == SHEET.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o job.yaml", "Give the URL"),
        ("URL", "-o PROGRAM.yaml"),
        ("URL -o job.txt", "ends in .yaml"),
        ("URL -o nowhere/job.yaml", "a folder that exists"),
        ("URL -o mine.yaml", "mine.yaml exists"),
        ("URL -o job.yaml --rows missing.csv", "missing.csv"),
        ("URL -o job.yaml --rows empty.csv", "empty.csv"),
        ("--extend missing.yaml", "missing.yaml cannot be read"),
        ("--extend mine.yaml", "Give its sheet with --rows"),
        ("--extend mine.yaml --rows customers.csv", "no column 'Title'"),
    ],
)
def test_bad_input_is_refused_before_a_browser_is_looked_for(folder, site, monkeypatch, arguments, message):
    monkeypatch.setenv("SHOWONCE_BROWSER", "no-such-browser")
    mine = f"showonce: 1\nstart: {site.form_url}\nsteps:\n  - {{fill: Customer, with: '{{Title}}'}}\n"
    (folder / "mine.yaml").write_text(mine)
    (folder / "empty.csv").write_text("")
    result = CliRunner().invoke(main, ["teach", *arguments.replace("URL", site.form_url).split()])
    assert (result.exit_code, message in result.output) == (2, True), result.output
    assert (folder / "mine.yaml").read_text() == mine
    assert not (folder / "job.yaml").exists()


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("localhost:8000/a", "http://localhost:8000/a"),
        ("127.0.0.1:8000", "http://127.0.0.1:8000"),
        ("shop.example/new", "https://shop.example/new"),
        ("localhost.example", "https://localhost.example"),
    ],
)
def test_an_address_may_lack_its_scheme(given, meant):
    assert web_address(given) == meant


@pytest.mark.parametrize("given", ["39643/", "8000", "10.1", "two words", "http://", "ftp://shop.example"])
def test_what_is_no_address_is_refused(given):
    with pytest.raises(BadInput, match="not a web address"):
        web_address(given)


async def test_a_site_that_is_down_gets_one_message():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(BadInput, match="Check that the site is up"):
            await taught(f"http://127.0.0.1:{held.getsockname()[1]}/", None)


def test_without_a_browser_the_command_that_gets_one_is_printed(tmp_path, monkeypatch):
    monkeypatch.delenv("SHOWONCE_BROWSER", raising=False)
    monkeypatch.setattr(launch, "find_browser", lambda headless: None)
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with ThreadPoolExecutor() as thread:
        result = thread.submit(CliRunner().invoke, main, ["demo"]).result()
    assert result.exit_code == 2
    assert "-m playwright install --with-deps chromium" in result.output


def succeed(*arguments, cwd):
    finished = subprocess.run(arguments, cwd=cwd, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_clean_install_outside_the_checkout_runs_the_demo(tmp_path, monkeypatch, route):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # A copy, so that the files are tested as they stand and an export without history will do.
    source = tmp_path / "source"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", source, cwd=tmp_path)
        [package] = tmp_path.glob("*.whl")
        shutil.rmtree(source)
    else:
        git = (
            "git",
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        )
        for arguments in (("init",), ("add", "."), ("commit", "-m", "Copy")):
            succeed(*git, *arguments, cwd=source)
        package = f"git+{source.as_uri()}"
    succeed(sys.executable, "-m", "venv", "--without-pip", "clean", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", "clean")
    succeed(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package, cwd=tmp_path)
    assert CHECKED in succeed(tmp_path / "clean" / "bin" / "showonce", "demo", cwd=tmp_path)
