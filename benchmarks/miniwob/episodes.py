"""Getting MiniWoB++, serving it, and starting and judging one episode."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CACHE = Path(__file__).parents[2] / ".cache" / "miniwob"
PACKAGE = "miniwob==1.0"
_START = """async ([seed, mode]) => {
  WOB_DATA_MODE = mode;
  Math.seedrandom(seed);
  core.EPISODE_MAX_TIME = 1000000;
  core.startEpisodeReal();
  while (!WOB_TASK_READY) await new Promise((resolve) => setTimeout(resolve, 10));
  const said = core.getUtterance();
  return said.utterance ?? said;
}"""


def pages():
    """The folder of the tasks, installed on first use."""
    folder = CACHE / "package" / "miniwob" / "html"
    if not folder.is_dir():
        install = ["pip", "install", "--quiet", "--no-deps", "--target", str(CACHE / "package"), PACKAGE]
        subprocess.run([sys.executable, "-m", *install], check=True)
    return folder


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()


@contextmanager
def serving():
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=pages()))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/miniwob"
    finally:
        server.shutdown()


async def start(page, site, task, seed, mode="default"):
    """Begin an episode, and return its instruction. A few tasks have other episodes in the mode `test`."""
    await page.goto(f"{site}/{task}.html")
    return await page.evaluate(_START, [str(seed), mode])


async def succeeded(page):
    return await page.evaluate("WOB_DONE_GLOBAL && WOB_RAW_REWARD_GLOBAL === 1")


async def ended(page):
    return await page.evaluate("WOB_DONE_GLOBAL")
