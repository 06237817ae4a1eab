"""The parts that need libraries which the base install leaves out."""

import re
import shlex
import subprocess
import sys
from importlib.metadata import requires
from importlib.util import find_spec

from showonce.errors import BadInput


def require(extra: str, *modules: str, purpose: str) -> None:
    """Refuse, with the command that installs `extra`, unless each of `modules` is there. Imports nothing."""
    if all(find_spec(module) for module in modules):
        return
    # The libraries are named, not the extra: that works wherever showonce itself came from.
    in_extra = re.compile(rf"""(.*?)\s*;\s*extra == ['"]{re.escape(extra)}['"]""")
    libraries = [found[1] for line in requires("showonce") or () if (found := in_extra.fullmatch(line))]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    # Without its lower bound a requirement needs no quotes in any shell, and pip takes the newest.
    command = join([sys.executable, "-m", "pip", "install", *(name.split(">")[0] for name in libraries)])
    raise BadInput(f'{purpose} needs the extra "{extra}", as in showonce[{extra}]. Get it with:\n  {command}')
