"""A PostgreSQL server of the tests' own, on loopback, which they may stop, crash and start again."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

PASSWORD = "hush-7f3a91"


def _programs() -> Path:
    # Debian keeps the server's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which("pg_ctl")
    if not found:
        raise RuntimeError("The tests need PostgreSQL. Run scripts/install-test-tools.sh.")
    return Path(found).parent


class Postgres:
    """Use it in a `with` block. `settings` are the server's, as in postgresql.conf."""

    def __init__(self, **settings: str) -> None:
        self._settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", **settings}
        # The server refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self) -> "Postgres":
        # Not under pytest's own folder, which no other user may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="showonce-postgres-"))
        self._data = self._folder / "data"
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        options = "--username=admin --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --locale=C"
        self._call("initdb", "--no-sync", *options.split())
        with (self._data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())
            file.write(f"port = {self.port}\n")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if (self._data / "postmaster.pid").exists():
            self.stop(crash=True)
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._call("pg_ctl", "start", "--wait", "--log=log")

    def stop(self, *, crash: bool = False) -> None:
        """A crash loses what the server had only in memory."""
        self._call("pg_ctl", "stop", "--wait", f"--mode={'immediate' if crash else 'fast'}")

    def restart(self, *, crash: bool = False) -> None:
        self.stop(crash=crash)
        self.start()

    def url(self, database: str = "postgres", user: str = "admin") -> str:
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        """The address of an empty database, for an ordinary user who owns it."""
        name = f"test_{uuid.uuid4().hex[:12]}"
        self.execute(f"CREATE USER {name} PASSWORD '{PASSWORD}'")
        self.execute(f"CREATE DATABASE {name} OWNER {name}")
        return self.url(name, name)

    def execute(self, statement: str, url: str | None = None) -> list[tuple]:
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def _call(self, program: str, *arguments: str) -> None:
        command = [_programs() / program, f"--pgdata={self._data}", *arguments]
        done = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True, text=True)
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(f"{program} failed: {done.stderr}{log.read_text() if log.exists() else ''}")


@pytest.fixture(scope="session")
def postgres():
    # The tests crash the server and never the machine, so it need not wait for the disk. It is set to
    # lose its last commits in a crash, as some servers are, which the ledger has to overrule.
    with Postgres(fsync="off", synchronous_commit="off") as server:
        yield server
