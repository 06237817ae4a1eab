"""Making Chromium on Linux trust the private certificate authorities that other programs there trust.

On Windows and macOS it asks the system's store. On Linux it reads neither that nor `SSL_CERT_FILE`, only an
NSS database under `$HOME`, and its switches for certificates all skip verification. So the browser gets a
home of its own with such a database. The user's own is chained to it, read-only, and is never changed.
"""

import base64
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import certifi

from showonce.errors import BadInput

# Where Debian and Ubuntu keep the system's store. Fedora, Arch and SUSE hand theirs to NSS themselves.
_SYSTEM_STORE = Path("/etc/ssl/certs/ca-certificates.crt")
_SHIPPED = Path("/usr/share/ca-certificates/mozilla")
_PEM = re.compile(rb"-----BEGIN CERTIFICATE-----([\sA-Za-z0-9+/=]+)-----END CERTIFICATE-----")
_UNDER_HOME = {
    "XDG_CACHE_HOME": ".cache",
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XAUTHORITY": ".Xauthority",
}


def _certificates(paths: Iterable[Path]) -> set[bytes]:
    found = set()
    for path in paths:
        with suppress(OSError, ValueError):
            found |= {base64.b64decode(text) for text in _PEM.findall(path.read_bytes())}
    return found


def private_authorities() -> set[bytes]:
    """In DER. The public ones are left to the browser, which knows better which of them to distrust."""
    named = os.environ.get("SSL_CERT_FILE")
    trusted = _certificates([Path(named)] if named else ())
    if named and not trusted:
        raise BadInput(
            f"SSL_CERT_FILE names {named}, which has no certificates in PEM form. Correct it, or unset it."
        )
    folders = filter(None, os.environ.get("SSL_CERT_DIR", "").split(os.pathsep))
    # As for OpenSSL, only the files that are named after their hash count.
    trusted |= _certificates(
        [_SYSTEM_STORE, *(path for one in folders for path in Path(one).glob("*.[0-9]"))]
    )
    return trusted - _certificates([Path(certifi.where()), *_SHIPPED.glob("*.crt")])


def _write_database(folder: Path, authorities: Iterable[bytes]) -> None:
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("nss.py")), str(folder)]
    lines = "\n".join(der.hex() for der in authorities)
    ended = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    if ended.returncode:
        raise OSError(ended.stderr.strip().rpartition("\n")[2] or f"status {ended.returncode}")


def _chain(folder: Path, own: Path) -> None:
    """The user's database has their client certificates, and the authorities that they gave to Chrome."""
    with (folder / "pkcs11.txt").open("a", encoding="utf-8", errors="surrogateescape") as modules:
        modules.write(
            "library=libsoftokn3.so\nname=The user's own\n"
            f"parameters=configdir='sql:{own}' flags=readOnly tokenDescription='Your certificates'\n\n"
        )


@contextmanager
def trusting() -> Iterator[dict[str, str]]:
    """The environment variables with which a browser trusts them. None are needed on most machines."""
    authorities = private_authorities() if sys.platform == "linux" else None
    if not authorities:
        yield {}
        return
    home = Path.home()
    # Fonts, settings and the right to use the screen are still to be found in the real home.
    kept = {name: os.environ.get(name) or str(home / place) for name, place in _UNDER_HOME.items()}
    with tempfile.TemporaryDirectory(prefix="showonce-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, ".pki", "nssdb")
        folder.mkdir(parents=True)
        try:
            _write_database(folder, authorities)
        except OSError as error:
            raise BadInput(
                f"The browser's certificates could not be set up ({error}). "
                f"Check that {Path(scratch).parent} has room, and get the browser's libraries with:\n"
                f"  {sys.executable} -m playwright install-deps chromium"
            ) from None
        places = (home / ".pki" / "nssdb", Path(kept["XDG_DATA_HOME"], "pki", "nssdb"))
        if own := next((place for place in places if (place / "cert9.db").is_file()), None):
            _chain(folder, own)
        yield {**kept, "HOME": scratch}
