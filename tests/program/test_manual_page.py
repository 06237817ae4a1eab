import re
from pathlib import Path

from showonce.program.base import Part
from showonce.program.fingerprint import Fingerprint
from showonce.program.lists import FieldPath, ListShape
from showonce.program.model import Program
from showonce.program.targets import Listing, Target

PAGE = Path(__file__).parents[2] / "docs" / "program.md"
LEFT_TO_THE_SCHEMA = {Target, Fingerprint, Listing, ListShape, FieldPath}


def parts(base):
    return [part for child in base.__subclasses__() for part in (child, *parts(child))]


def test_the_page_on_the_format_names_every_key():
    code = " ".join(re.findall(r"`([^`\n]+)`", PAGE.read_text()))
    written = [part for part in parts(Part) if part.__module__.startswith("showonce.program.")]
    assert Program in written
    keys = {
        field.alias or name
        for part in set(written) - LEFT_TO_THE_SCHEMA
        for name, field in part.model_fields.items()
        if not field.exclude
    }
    assert keys - set(re.findall(r"\w+", code)) == set()
