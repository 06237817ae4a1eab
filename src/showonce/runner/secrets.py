"""Where secrets come from. They are kept in memory only."""

import os
from collections.abc import Callable, Mapping

from showonce.engine.stops import Failed
from showonce.errors import BadInput
from showonce.program.model import Program

SERVICE = "showonce"

AskSecret = Callable[[str], str]


def variable(name: str) -> str:
    return f"SHOWONCE_SECRET_{name.upper()}"


def teller(secrets: Mapping[str, str]) -> Callable[[str], str]:
    """What a step asks for a secret. One that was not resolved fails the step."""

    def tell(name: str) -> str:
        if name not in secrets:
            raise Failed(f'The secret "{name}" is not set. Set {variable(name)}.')
        return secrets[name]

    return tell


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


def resolve(program: Program, *, site: str, prompt: AskSecret | None, signed_in: bool) -> dict[str, str]:
    """From the environment, then the system keyring, then a prompt.

    Sessions that are `signed_in` already may get by without the secrets of the sign-in.
    """
    needed = (program.model_copy(update={"sign_in": []}) if signed_in else program).secrets()
    secrets = {}
    for name in program.secrets():
        value = os.environ.get(variable(name)) or _from_keyring(site, name)
        if not value and name in needed and prompt:
            value = prompt(name)
        if value:
            secrets[name] = value
        elif name in needed:
            raise BadInput(
                f'The program needs the secret "{name}". Set {variable(name)}, or store it with: '
                f"keyring set {SERVICE} {keyring_name(site, name)}"
            )
    return secrets
