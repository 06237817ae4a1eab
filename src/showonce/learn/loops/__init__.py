"""Finding loops over a page's items in a pass. `folding` has the overview."""

from showonce.learn.loops.folding import Folder
from showonce.learn.loops.model import Loop, Part, Pass, flat
from showonce.learn.loops.proposing import proposals

__all__ = ["Folder", "Loop", "Part", "Pass", "flat", "proposals"]
