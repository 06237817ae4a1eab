"""Shells, colours, locales, and a job that cron starts."""

import asyncio
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

from showonce.browser.launch import find_browser
from showonce.cli import main, terminal
from tests.apps import desk as orders
from tests.runs import support

COMMAND = Path(sys.executable).with_name("showonce")


def test_the_version_is_the_packages():
    assert CliRunner().invoke(main, ["--version"]).output.split()[-1] == version("showonce")


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_is_offered_commands_options_and_files(shell):
    def offered(words):
        typed = {
            "COMP_WORDS": f"showonce {words}",
            "COMP_CWORD": words.split()[-1] if shell == "fish" else str(len(words.split())),
        }
        asking = {"_SHOWONCE_COMPLETE": f"{shell}_complete", **typed}
        return re.split("[\n,\t]", CliRunner().invoke(main, env=asking, prog_name="showonce").output)

    assert f"_SHOWONCE_COMPLETE={shell}_complete" in CliRunner().invoke(main, ["completion", shell]).output
    assert "review" in offered("rev")
    assert "--dry-run" in offered("run job.yaml --dr")
    assert "file" in offered("run jo")
    assert "file" in offered("run job.yaml --set broken --rows cu")


@pytest.mark.parametrize(
    ("encoding", "read_as", "shown"),
    [("ascii", "utf-8", "Peña → 李"), ("cp1252", "cp1252", "Peña -> \\u674e")],
)
def test_no_letter_is_lost_under_a_narrow_locale(tmp_path, encoding, read_as, shown):
    (tmp_path / "job.yaml").write_text("showonce: 1\nsteps: [{click: Peña → 李}]", encoding="utf-8")
    variables = {**os.environ, "PYTHONIOENCODING": encoding}
    said = subprocess.run([COMMAND, "explain", "job.yaml"], cwd=tmp_path, env=variables, capture_output=True)
    assert shown in said.stdout.decode(read_as)


def test_a_printed_command_is_quoted_for_the_systems_shell(monkeypatch):
    assert terminal.quoted("my job.yaml") == "'my job.yaml'"
    monkeypatch.setattr(terminal.sys, "platform", "win32")
    assert [terminal.quoted(one) for one in (r"C:\jobs\a.yaml", r"C:\R&D\a b.yaml")] == [
        r"C:\jobs\a.yaml",
        r'"C:\R&D\a b.yaml"',
    ]


@pytest.mark.slow
async def test_under_cron_a_run_is_quiet_and_never_waits_and_no_color_is_obeyed(
    tmp_path, browser, monkeypatch
):
    async def cron(**variables):
        """No terminal, no input, no keyring and next to no environment."""
        bare = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin", "FORCE_COLOR": "1", **variables}
        if not (find_browser(headless=True) or "").startswith("/usr/bin/"):
            bare["SHOWONCE_BROWSER"] = find_browser(headless=True) or browser.browser_type.executable_path
        arguments = [COMMAND, *map(str, job.arguments("--limit", 2))]
        options = {
            "env": bare,
            "stdin": subprocess.DEVNULL,
            "capture_output": True,
            "start_new_session": True,
        }
        return await asyncio.to_thread(subprocess.run, arguments, text=True, **options)

    rows = orders.order_rows(5)
    rows[3]["Item"] = "sold out"
    with orders.running() as desk:
        desk.locked = True
        job = support.Job(desk, tmp_path, browser)
        await job.teach(rows, [orders.sign_in_and_add])
        refused = await cron()
        assert (refused.returncode, "Set SHOWONCE_SECRET_PASSWORD" in refused.stderr) == (2, True), refused
        ran = await cron(SHOWONCE_SECRET_PASSWORD=desk.password)
        assert (ran.returncode, ran.stderr, "\x1b" in ran.stdout) == (0, "", False)
        assert desk.orders == rows[:3]

        monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", desk.password)
        monkeypatch.setenv("NO_COLOR", "1")
        async with support.terminal(*job.arguments()) as screen:
            assert await screen.status() == 1
        assert "Row 5 failed" in screen.text
        assert "showonce report" in screen.text
        assert not re.search(rb"\x1b\[[\d;]*m", screen._shown)
