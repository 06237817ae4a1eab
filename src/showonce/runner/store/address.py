"""Where a ledger is. Nothing here shows a password, and no error quotes the text that may hold one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from showonce.errors import BadInput
from showonce.extras import require

# People also paste the addresses that SQLAlchemy wants, which name a driver.
_SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
# With any other @, a part of the password would be taken for the host, and be shown as such.
_AT_MOST_ONE_USER = re.compile(r"(?:[^@/?]*@)?[^@]*")
_SECRET_SETTING = re.compile(r"password|secret|scram_")
_EXAMPLE = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"


def require_driver() -> None:
    require("cluster", "psycopg", purpose="A ledger in PostgreSQL")


@dataclass(frozen=True, repr=False)
class Server:
    """A PostgreSQL database, and how to sign in to it."""

    settings: Mapping[str, str]
    """By libpq's names."""

    @classmethod
    def parse(cls, url: str) -> "Server":
        url = url.strip()
        if url.lower().startswith("sqlite") or url.lower().endswith((".sqlite", ".sqlite3", ".db")):
            raise BadInput(
                "A SQLite ledger is a file in the program's folder, which the machines of a cluster cannot "
                f"share. Leave out --ledger to use that file, or give a PostgreSQL database: {_EXAMPLE}."
            )
        if not (scheme := _SCHEME.match(url)):
            raise BadInput(f"--ledger takes the address of a PostgreSQL database, as in {_EXAMPLE}.")
        require_driver()
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict

        rest = url[scheme.end() :]
        try:
            settings = {name: str(value) for name, value in conninfo_to_dict(f"postgresql://{rest}").items()}
        except (ProgrammingError, UnicodeError):
            settings = {"port": "unreadable"}
        if not (_AT_MOST_ONE_USER.fullmatch(rest) and re.fullmatch(r"[\d,]*", settings.get("port", ""))):
            raise BadInput(
                f"The address after --ledger cannot be read. Write it as {_EXAMPLE}. In a name or password, "
                "write %40 for @, %2F for /, %3F for ?, %20 for a space and %25 for %."
            )
        return cls(settings)

    @property
    def without_secrets(self) -> dict[str, str]:
        return {name: value for name, value in self.settings.items() if not _SECRET_SETTING.search(name)}

    def __repr__(self) -> str:
        user, host, port, name = (self.settings.get(key, "") for key in ("user", "host", "port", "dbname"))
        return f"postgresql://{user}{'@' * bool(user)}{host}{':' * bool(port)}{port}/{name}"


@dataclass(frozen=True)
class Schema:
    """One program's part of a database."""

    server: Server
    name: str


@dataclass(frozen=True)
class Address:
    """What another process needs to take part in a run. It can be pickled."""

    place: Path | Schema
    opened: int
    """The tick at which the run began."""
