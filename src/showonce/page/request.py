"""One request that a page made."""

from dataclasses import dataclass
from urllib.parse import unquote, urlsplit


@dataclass(eq=False)
class Request:
    method: str
    url: str
    loads_page: bool
    began: float = 0.0
    status: int = 0
    """0 while there is no reply, and if none ever came."""
    failure: str = ""
    location: str = ""
    """Where a redirect leads."""
    retry_after: str = ""
    is_file: bool = False
    """A PDF file was opened as a page."""
    body: str = ""
    """The start of what was sent. Kept only while teaching, and never written to disk."""

    @property
    def writes(self) -> bool:
        return self.method not in ("GET", "HEAD", "OPTIONS")

    @property
    def accepted(self) -> bool:
        return 0 < self.status < 400

    @property
    def endpoint(self) -> str:
        return endpoint(self.url)


def endpoint(url: str) -> str:
    """An address without its scheme, query and fragment."""
    parts = urlsplit(url)
    return parts.netloc + parts.path


def address_of(url: str) -> str:
    """An address as a person would read it, without its scheme and host."""
    return unquote(urlsplit(url)._replace(scheme="", netloc="").geturl())


def same_site(first: str, second: str) -> bool:
    """Near enough to tell a site's own API from a counter of visits."""
    ours, theirs = ((urlsplit(url).hostname or "").split(".")[-2:] for url in (first, second))
    return ours == theirs
