"""Servers in a process of their own, so that they do not share an interpreter with what is timed."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.apps.support.cache import ROOT

# Generous, because a loaded two-core machine takes many seconds to import a large application.
START_TIMEOUT_S = 90


def run(command, *, cwd=ROOT, env=None):
    """Run a build step, and show its output only if it fails."""
    done = subprocess.run(command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


@contextmanager
def scratch_folder(name):
    with TemporaryDirectory(prefix=f"showonce-{name}-") as folder:
        yield Path(folder)


@contextmanager
def served(module, folder, *, ready_path, env=None):
    """Run `python -m module`, which serves on `inherited_socket()`, and yield its address."""
    log = folder / "server.log"
    # Binding here and handing the socket over leaves no moment in which the port could be taken.
    with socket.create_server(("127.0.0.1", 0)) as listener, log.open("w") as output:
        # Accepted connections inherit this; without it a reply in two writes stalls for 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        server = subprocess.Popen(
            [sys.executable, "-m", module],
            cwd=ROOT,
            env={
                **os.environ,
                **(env or {}),
                "APP_FOLDER": str(folder),
                "APP_SOCKET": str(listener.fileno()),
            },
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    with server:
        try:
            if not _answers(port, ready_path):
                raise RuntimeError(f"{module} did not start:\n{log.read_text()}")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _answers(port, path):
    # The socket already listens, so this request simply waits until the server accepts it.
    connection = HTTPConnection("127.0.0.1", port, timeout=START_TIMEOUT_S)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def inherited_socket():
    """In the server's process: take the listening socket, and exit whenever the parent does."""

    def exit_with_parent():
        # Standard input closes even if the parent is killed, which leaves no server behind.
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    return socket.socket(fileno=int(os.environ["APP_SOCKET"]))
