"""What a target looked like when it was shown, kept so that it can be found on a changed page."""

from pydantic import Field

from showonce.program.base import Part


class Fingerprint(Part):
    """Holds no field values and no private text. Whatever is unknown or was withheld stays empty.

    Other elements appear only as marks: four-letter digests of their words, which are enough to
    recognise them again, and keep the records that happened to be on the page out of the file.
    """

    tag: str = ""
    kind: str = ""
    """What a person can do with it, such as `button`, `text` or `choice`. Empty if it can only be read."""
    words: str = ""
    """Its label or text."""
    private: bool = False
    """Its words were withheld, so it is not merely an icon."""
    attrs: dict[str, str] = Field(default_factory=dict)
    """The few attributes that tell one element from another."""
    under: str = ""
    """The name of its section: a legend, a dialog's title or the heading above."""
    near: str = ""
    """The marks of what stood before it, a bar, and those of what stood after it."""
    others: str = ""
    """The marks of more elements that could be mistaken for it."""
    twins: int = 0
    """How many other elements had the same words."""
    apart: str = ""
    """Which traits told it from those twins."""
    path: str = ""
    """Its nearest ancestors, such as `form/p[2]/input`."""
    box: str = ""
    """Left, top, width and height in CSS pixels. Empty if it was not drawn."""
