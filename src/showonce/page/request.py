"""One request that a page made."""

from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(eq=False)
class Request:
    method: str
    url: str
    loads_page: bool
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
    def endpoint(self) -> str:
        return endpoint(self.url)


def endpoint(url: str) -> str:
    """An address without its scheme, query and fragment."""
    parts = urlsplit(url)
    return parts.netloc + parts.path
