"""What a real small model gets done as the agent, behind llama.cpp's server.

    python benchmarks/small_model.py MODEL.gguf [--server PATH] [--threads N]

Each instruction gets a fresh page of a small site on loopback, and is judged by what that site received.
"""

import argparse
import asyncio
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import showonce
from tests.support.sites import box, field, form, select, site

MOST_STEPS = 4
SHOP = f"""<h1>Garden shop</h1><a href="/hours">Opening hours</a> <a href="/jobs">Jobs</a>
<form action="/search"><label>Search <input name="q"></label><button>Go</button></form>
<h2>Catalogue by post</h2>{form(field("Name"), select("Country", ["Norway", "Peru"]), box("Large print"))}"""
# Each instruction, with all that the site should receive.
TASKS = {
    "Open the opening hours": [{"page": "/hours"}],
    "Show me the jobs": [{"page": "/jobs"}],
    'Search for "tulip"': [{"page": "/search", "q": "tulip"}],
    'Type "Ada" into Name and click Save': [{"name": "Ada", "country": ""}],
    "Order the catalogue for Bo in Peru": [{"name": "Bo", "country": "Peru"}],
}


@contextmanager
def llama_server(program, model, threads):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["-m", model, "--host", "127.0.0.1", "--port", port, "-t", threads, "-c", 8192, "-np", 2]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([program, *map(str, options)], stdout=quiet, stderr=quiet) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.5)
            else:
                sys.exit(f"{program} could not serve {model}.")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


async def attempt(instruction, model):
    def visit(request):
        shop.stored.append({"page": request.path, **request.query})
        return f'<h1>{request.path[1:].title()}</h1><p>{request.query.get("q", "")}</p><a href="/">Home</a>'

    with site(SHOP, hours=visit, jobs=visit, search=visit) as shop:
        return await showonce.do(
            None, instruction, url=shop.url, model=model, yes=True, timeout_s=5
        ), shop.stored


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", type=Path)
    parser.add_argument("--server", default="llama-server")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    right = false_claims = 0
    with llama_server(options.server, options.model, options.threads) as url:
        model = showonce.Model(options.model.stem, url=url, max_steps=MOST_STEPS, timeout_s=600)
        for instruction, wanted in TASKS.items():
            result, received = asyncio.run(attempt(instruction, model))
            right += result.ok and received == wanted
            false_claims += result.ok and received != wanted
            print(f"{instruction}\n  received {received}\n  {result.usage}")
            print("".join(f"  {line}\n" for line in [*result.steps, result.stopped or "Done."]), flush=True)
    print(f"{right} of {len(TASKS)} right; {false_claims} reported as done and wrong.")


if __name__ == "__main__":
    main()
