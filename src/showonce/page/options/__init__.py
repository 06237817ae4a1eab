"""What a page offers to a request: boxes, radios, drop-downs, buttons, counters, dates, seats and notes."""

from showonce.page.options.model import NOTHING_KNOWN, Known, Option
from showonce.page.options.openers import openers_of
from showonce.page.options.survey import options_of

__all__ = ["NOTHING_KNOWN", "Known", "Option", "openers_of", "options_of"]
