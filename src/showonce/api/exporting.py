"""Writing a program as a Playwright script."""

from pathlib import Path

from showonce.api.programs import Program, as_program
from showonce.documents.atomic import write_atomically
from showonce.errors import BadInput
from showonce.interop.export.script import script_for


def export(program: Program | str | Path, path: str | Path | None = None) -> str:
    """The program as a Playwright script that needs no showonce, and so has no ledger.

    With `path`, the script is written there too. Raises `BadInput`, and writes nothing, if a step
    cannot be expressed.

    >>> showonce.export("people.yaml", "enter_people.py")
    """
    program, out = as_program(program), Path(path).expanduser() if path else None
    if out and out.suffix.lower() != ".py":
        raise BadInput(f"A script's name ends in .py, and {out.name} does not.")
    source = program.path.name if program.path else "program"
    text = script_for(program.definition, source=source, name=out.name if out else "script.py")
    if out:
        try:
            write_atomically(out, text.encode(), mode=0o644)
        except OSError as error:
            raise BadInput(f"{out} cannot be written: {error.strerror}. Choose another place.") from None
    return text
