"""A recording's file. Its content tells the format, whatever its name."""

import json
from pathlib import Path

from pydantic import ValidationError

from showonce.documents.reading import best_decoding
from showonce.errors import Ask, BadInput
from showonce.interop.recordings.chrome import Flow, read_flow
from showonce.interop.recordings.deeds import MOST_STEPS, Recording
from showonce.interop.recordings.selenium import read_project
from showonce.interop.recordings.side import Project

LARGEST_MB = 10
_EXPORT = "Export it as JSON from Chrome DevTools Recorder, or save it as a .side file in Selenium IDE."


def _content(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_MB * 10**6 + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    if len(content) > LARGEST_MB * 10**6:
        raise BadInput(f"{path.name} is past the limit of {LARGEST_MB} MB for a recording. Check the name.")
    try:
        return json.loads(str(best_decoding(content) or ""))
    except json.JSONDecodeError as error:
        fault = f"is not valid JSON at line {error.lineno}, column {error.colno}"
    except (RecursionError, ValueError):
        fault = "is nested too deeply, or holds too long a number, to be a recording"
    raise BadInput(f"{path.name} {fault}. {_EXPORT}")


def _complaint(error: ValidationError) -> str:
    """Without the value, which could be a password."""
    first = error.errors(include_input=False)[0]
    if first["type"] == "too_long":
        return f"it is past the limit of {MOST_STEPS:,} steps"
    keys = [key for key in first["loc"] if isinstance(key, int) or key.isidentifier()]
    place = " ".join(str(key + 1) if isinstance(key, int) else f'"{key}"' for key in keys[:5])
    return f"{place} is {'missing' if first['type'] == 'missing' else 'not what the format allows'}"


def read_recording(path: Path, *, test: str | None, ask: Ask) -> Recording:
    content = _content(path)
    try:
        if isinstance(content, dict) and "tests" in content:
            return read_project(Project.model_validate(content), path.name, test=test, ask=ask)
        if isinstance(content, dict) and "steps" in content:
            if test is not None:
                raise BadInput(f"--test is for Selenium IDE, and {path.name} is from Chrome. Leave it out.")
            return read_flow(Flow.model_validate(content), path.name)
    except ValidationError as error:
        raise BadInput(f"{path.name} cannot be imported: {_complaint(error)}. {_EXPORT}") from None
    raise BadInput(f'{path.name} is not a recording: it has neither "steps" nor "tests". {_EXPORT}')
