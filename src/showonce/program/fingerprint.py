"""What a target looked like when it was shown, kept so that it can be found on a changed page."""

from pydantic import Field

from showonce.program.base import Part


class Fingerprint(Part):
    """Holds no field values and no private text. Whatever is unknown or was withheld stays empty."""

    tag: str = ""
    role: str = ""
    """Empty where the tag implies it."""
    words: str = ""
    """Its label or text."""
    attrs: dict[str, str] = Field(default_factory=dict)
    """The few attributes that tell one element from another."""
    under: str = ""
    """The name of its section: a legend, a dialog's title or the heading above."""
    before: str = ""
    """The words of the element before it."""
    after: str = ""
    others: tuple[str, ...] = ()
    """The words of more elements that stood near it or resembled it, and so are known not to be it."""
    twins: int = 0
    """How many other elements had the same words."""
    path: str = ""
    """Its nearest ancestors, such as `form/p[2]/input`."""
    box: tuple[int, int, int, int] | None = None
    """Left, top, width and height in CSS pixels."""
