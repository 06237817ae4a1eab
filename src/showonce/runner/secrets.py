"""Where secrets come from. They are kept in memory only."""

import os
from collections.abc import Callable, Iterable

from showonce.errors import BadInput

SERVICE = "showonce"

AskSecret = Callable[[str], str]


def variable(name: str) -> str:
    return f"SHOWONCE_SECRET_{name.upper()}"


def keyring_name(site: str, name: str) -> str:
    """Each site has its own, so that one site's password is never typed into another."""
    return f"{name}@{site}"


def _from_keyring(site: str, name: str) -> str | None:
    import keyring
    from keyring.errors import KeyringError

    try:
        return keyring.get_password(SERVICE, keyring_name(site, name)) or keyring.get_password(SERVICE, name)
    except KeyringError:
        # A machine without a desktop has no keyring.
        return None


def resolve(names: Iterable[str], *, site: str, prompt: AskSecret | None, required: bool) -> dict[str, str]:
    """From the environment, then the system keyring, then a prompt."""
    secrets = {}
    for name in names:
        value = (
            os.environ.get(variable(name))
            or _from_keyring(site, name)
            or (prompt(name) if prompt and required else None)
        )
        if value:
            secrets[name] = value
        elif required:
            raise BadInput(
                f'The program needs the secret "{name}". Set {variable(name)}, or store it with: '
                f"keyring set {SERVICE} {keyring_name(site, name)}"
            )
    return secrets
