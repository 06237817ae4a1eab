"""What the user has named, and so what the agent may touch: sites, files and secrets."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from showonce.engine.stops import Failed
from showonce.errors import BadInput
from showonce.page.snapshot import Snapshot
from showonce.program.model import FORMAT, Program
from showonce.program.steps import Fill, Secret
from showonce.runner import secrets
from showonce.trace.secrecy import redact

PASSWORD = "password"
_WITH_SCHEME = r"https?://[^\s\"'“”<>]+"
_DOMAIN = r"(?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d+)?(?:/[^\s\"'“”<>]*)?(?![\w@.-]*@)"
# "report.pdf" and "j.smith" look like sites too, so a bare name counts only where the sentence goes there.
_ADDRESS = re.compile(rf"({_WITH_SCHEME})|(?:\b(?:go to|visit) |^(?:on|at) )({_DOMAIN})", re.IGNORECASE)
_TOKEN = re.compile(r"\"([^\"]+)\"|“([^”]+)”|(?<!\w)'([^']+)'(?!\w)|(\S*[./\\]\S+)")
_USUAL_PORTS = (None, 80, 443)


class Site(NamedTuple):
    host: str
    """For a local page, its path."""
    port: int | None

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host

    def holds(self, other: "Site") -> bool:
        return self.port == other.port and (other.host == self.host or other.host.endswith(f".{self.host}"))


def site_of(url: str) -> Site | None:
    # A browser reads a backslash as a slash, and `urlsplit` as a part of the user name.
    with suppress(ValueError):
        parts = urlsplit(url.removeprefix("blob:").replace("\\", "/"))
        if parts.scheme == "file":
            return Site(parts.netloc + parts.path, 0)
        if parts.scheme in ("http", "https") and parts.hostname:
            host = parts.hostname.encode("idna").decode()
            return Site(
                re.sub(r"^www\.(?=.+\.)", "", host), None if parts.port in _USUAL_PORTS else parts.port
            )
    return None


def addresses_in(instruction: str) -> list[str]:
    return [(whole or bare).rstrip(".,;:!?)") for whole, bare in _ADDRESS.findall(instruction)]


def _sites(addresses: Iterable[str]) -> list[Site]:
    return list(filter(None, (site_of(one if "://" in one else f"https://{one}") for one in addresses)))


def secrets_in_environment() -> set[str]:
    return {value for name, value in os.environ.items() if name.startswith(secrets.variable(""))}


class Bounds:
    def __init__(
        self, instruction: str, *, start: str, allow: Iterable[str], ask_secret: secrets.AskSecret | None
    ) -> None:
        allow = list(allow)
        if wrong := [one for one in allow if not _sites([one]) or re.search(r"[*\s,]", one)]:
            raise BadInput(f'"{wrong[0]}" is not a site. Give one such as login.example.com.')
        # An address in the sentence may be a mere value, so it gets no secret.
        self._trusted = [*filter(None, [site_of(start)]), *_sites(allow)]
        self.sites = list(dict.fromkeys([*self._trusted, *_sites(addresses_in(instruction))]))
        self._instruction = instruction
        self._ask_secret = ask_secret
        self._hidden = secrets_in_environment()
        self._known: dict[tuple[str, str], str] = {}
        # A page may show a secret that has not been typed yet.
        with suppress(BadInput):
            self._look_up(PASSWORD, start, prompt=None)

    def within(self, url: str) -> bool:
        site = site_of(url)
        return site is not None and any(named.holds(site) for named in self.sites)

    def visible(self, snapshot: Snapshot) -> Snapshot:
        """Without the frames of other sites, which a caller's page may have loaded beforehand."""
        ours = [raw for raw in snapshot.raw if raw["url"].startswith("about:") or self.within(raw["url"])]
        return snapshot if len(ours) == len(snapshot.raw) else Snapshot(ours)

    def files(self, name: str) -> list[str]:
        """The full path of a file that the instruction names, spelled just so."""
        named = {"".join(groups) for groups in _TOKEN.findall(self._instruction)}
        if name not in named | {one.strip("(),;:!?").rstrip(".") for one in named}:
            raise Failed(f'The instruction does not name the file "{name}".')
        path = Path(name).expanduser().resolve()
        if not path.is_file():
            raise Failed(f'There is no file "{name}".')
        return [str(path)]

    def is_stated(self, text: str) -> bool:
        return text in self._instruction

    def secret(self, name: str, url: str) -> str:
        """The value to type into a password field at this address."""
        site = site_of(url)
        if not (site and any(named.holds(site) for named in self._trusted)):
            raise Failed(f"No secret is typed into {site or url}.")
        if name != PASSWORD and not re.search(rf"\b{name}\b", self._instruction, re.IGNORECASE):
            raise Failed(f'The instruction does not name the secret "{name}".')
        return self._look_up(name, url, prompt=self._ask_secret)

    def _look_up(self, name: str, url: str, *, prompt: secrets.AskSecret | None) -> str:
        site = urlsplit(url).netloc
        if (name, site) not in self._known:
            needs = Program(showonce=FORMAT, steps=[Fill(fill=name, value=Secret(secret=name))])
            self._known[name, site] = secrets.resolve(needs, site=site, prompt=prompt, signed_in=False)[name]
            self._hidden.add(self._known[name, site])
        return self._known[name, site]

    def clean(self, text: str) -> str:
        return redact(text, self._hidden)
