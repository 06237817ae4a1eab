"""A real Datasette, with write forms for books and a paged table of plants."""

from tests.apps.datasette.app import running
from tests.apps.datasette.data import book_rows
from tests.apps.datasette.teachers import add_book

__all__ = ["add_book", "book_rows", "running"]
