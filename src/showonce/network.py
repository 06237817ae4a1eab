"""The usual settings for proxies, and what to say when they, or a certificate, are in the way."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from showonce.errors import BadInput

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks5": 1080}
_ADDRESS = re.compile(r"[\d.]+(:\d+|/\d+)?|\[.*|.*:.*:.*")
_ADVICE = {
    "CERT_AUTHORITY_INVALID|CERTIFICATE_VERIFY_FAILED.*(issuer|self.signed)|not trusted": (
        "Its certificate is from an authority that this machine does not trust. If that is your "
        "organisation's, add it to the system's store or, on Linux, name its file in SSL_CERT_FILE."
    ),
    "ERR_CERT_|CERTIFICATE_VERIFY_FAILED": (
        "Its certificate is not valid for this address or this day. Check the address and your clock."
    ),
    "ERR_(PROXY|TUNNEL|SOCKS|NO_SUPPORTED_PROXIES)|ProxyError|error 407": (
        "Check the proxy and its password in HTTPS_PROXY and HTTP_PROXY, or add the host to NO_PROXY."
    ),
}


def advice(failure: str | BaseException) -> str:
    """The next step, if a browser's or an HTTP client's failure is about a certificate or a proxy."""
    said = [failure] if isinstance(failure, str) else []
    cause = None if isinstance(failure, str) else failure
    while cause is not None:
        said.append(f"{type(cause).__name__}: {cause}")
        cause = cause.__cause__ or cause.__context__
    return next((words for sign, words in _ADVICE.items() if re.search(sign, "\n".join(said))), "")


class Proxies(NamedTuple):
    servers: dict[str, str]
    """For `http` and `https` addresses, without credentials."""
    credentials: tuple[str, str] | None
    direct: list[str]
    """The hosts that are reached without one, in Chromium's patterns."""


def _proxy(variable: str, value: str) -> tuple[str, tuple[str, str] | None]:
    """No message quotes the value, which may hold a password."""
    try:
        url = urlsplit(value.strip() if "://" in value else f"http://{value.strip()}")
        scheme = url.scheme.replace("socks5h", "socks5")
        host, port = url.hostname or "", url.port or _PORTS[scheme]
        if scheme not in _PORTS or not re.fullmatch(r"[\w.:-]+", host) or url.path.strip("/") or url.fragment:
            raise ValueError
    except (ValueError, KeyError):
        raise BadInput(
            f"{variable} is not the address of a proxy. Write it as http://HOST:PORT or "
            "http://USER:PASSWORD@HOST:PORT, with %23, %2F and %3F for #, / and ? in the password."
        ) from None
    if url.username and scheme.startswith("socks"):
        raise BadInput(f"Chromium cannot sign in to a SOCKS proxy. Name an HTTP proxy in {variable}.")
    credentials = (unquote(url.username), unquote(url.password or "")) if url.username else None
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}", credentials


def _direct(entry: str) -> list[str]:
    """For curl, a name in NO_PROXY covers the hosts under it too. For Chromium it does not."""
    if _ADDRESS.fullmatch(entry):
        return [f"[{entry}]" if entry.count(":") > 1 and not {"[", "/"} & set(entry) else entry]
    name = entry.lstrip("*.")
    return [name, f".{name}"]


def proxies() -> Proxies | None:
    """What the environment says. With None, a browser goes by the system's own settings."""
    from urllib.request import getproxies_environment

    given = getproxies_environment()
    keys = {scheme: scheme if scheme in given else "all" for scheme in ("http", "https")}
    entries = given.get("no", "").replace(",", " ").split()
    found = {
        scheme: _proxy(f"{key.upper()}_PROXY", given[key]) for scheme, key in keys.items() if key in given
    }
    if not found:
        return None
    credentials = {pair for _, pair in found.values() if pair}
    if len(credentials) > 1:
        raise BadInput(
            "The browser takes one user and password for its proxies. Give both variables the same."
        )
    return Proxies(
        {scheme: server for scheme, (server, _) in found.items()},
        next(iter(credentials), None),
        [*_LOOPBACK, *(["*"] if "*" in entries else (one for entry in entries for one in _direct(entry)))],
    )
