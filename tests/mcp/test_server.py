"""`showonce mcp` in a process of its own, with the official client on its standard input and output."""

import asyncio
import json
import os
import sys
import threading
from contextlib import asynccontextmanager

import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.apps.support.web import redirect
from tests.questions.support import grid, shown
from tests.support.sites import field, form, site

pytestmark = pytest.mark.slow

PASSWORD = "plum-Kettle-42"
JOB = """showonce: 1
start: URL
sign_in:
  - {fill: User, with: clerk}
  - {fill: Password, with: {secret: password}}
  - click: Enter
steps:
  - {fill: Full name, with: "{Full name}"}
  - {click: Save, commits: true}
  - expect: The entry was saved.
"""


@asynccontextmanager
async def client_of(folder):
    command = ["-m", "showonce", "mcp", str(folder)]
    environment = {**os.environ, "SHOWONCE_SECRET_PASSWORD": PASSWORD}
    with (folder / "errors.txt").open("w") as errors:
        server = StdioServerParameters(command=sys.executable, args=command, env=environment)
        async with Client(stdio_client(server, errlog=errors)) as client:
            yield client


async def test_the_official_client_lists_the_tools_runs_a_job_and_gets_an_answer(tmp_path, page):
    arrived, may_answer = threading.Event(), threading.Event()

    def save(request):
        if request.form()["full_name"] == "Slow":
            arrived.set()
            may_answer.wait(120)
        return running.save(request)

    pages = {
        "enter": lambda request: redirect("/new"),
        "new": form(field("Full name")),
        "save": save,
        "stock": grid("Plant|Label", "Fern|F-1", "Moss|M-2", "Ivy|I-3"),
    }
    with site(
        form(field("User"), field("Password", "password"), button="Enter", action="/enter"), **pages
    ) as running:
        (tmp_path / "add person.yaml").write_text(JOB.replace("URL", running.url))
        (tmp_path / "broken.yaml").write_text("showonce: 1\nsteps: [{fly: away}]")
        await page.goto(f"{running.url}stock")
        question = await shown(page, "What is the label of {plant}?", {"plant": "Fern"}, "td:text-is('F-1')")
        (tmp_path / "label.yaml").write_text(f"{question.text}\nstart: {running.url}stock\n")

        async with client_of(tmp_path) as client:
            job, asking = (await client.list_tools()).tools
            assert (job.name, job.annotations.read_only_hint) == ("add_person", False)
            assert (asking.name, asking.annotations.read_only_hint) == ("label", True)
            assert "Fill Full name with Full name" in job.description
            assert "assword" not in job.model_dump_json()
            assert asking.input_schema["required"] == ["plant"]

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert json.loads(result.content[0].text) == result.structured_content
                assert result.is_error != result.structured_content["ok"]
                return result.structured_content

            assert (await call("label", plant="ivy"))["answer"] == "I-3"
            twice = await asyncio.gather(*(call("add_person", Full_name="Ada") for _ in range(2)))
            assert sorted(one["summary"] for one in twice) == [
                "Rows: 1 done before, and not sent again.",
                "Rows: 1 done now.",
            ]

            rows = [{"Full_name": "Slow"}, {"Full_name": "Bo"}]
            cancelled = asyncio.create_task(call("add_person", rows=rows))
            await asyncio.to_thread(arrived.wait, 120)
            cancelled.cancel()
            with pytest.raises(MCPError, match="no tool 'broken'"):
                await client.call_tool("broken", {})
            may_answer.set()
            assert (await call("add_person", rows=rows))["counts"] == {"earlier": 1, "done": 1}

    assert running.column("full_name") == ["Ada", "Slow", "Bo"]
    assert "broken.yaml, line 2" in (tmp_path / "errors.txt").read_text()
