"""Start Datasette, and read and seed its database."""

import sqlite3
from contextlib import closing, contextmanager

from tests.apps.datasette.data import PLANTS, SCHEMA
from tests.apps.support.cells import as_row
from tests.apps.support.database import Database
from tests.apps.support.process import scratch_folder, served


@contextmanager
def running():
    with scratch_folder("datasette") as folder:
        template = folder / "template.db"
        with closing(sqlite3.connect(template)) as connection, connection:
            connection.executescript(SCHEMA)
            connection.executemany("INSERT INTO plants VALUES (?, ?, ?, ?, ?)", PLANTS)
        database = Database(folder / "library.db", template=template)
        with served(f"{__package__}.server", folder, ready_path="/library") as origin:
            yield Library(origin, database)


class Library:
    def __init__(self, origin, database):
        self.url = f"{origin}/library"
        # Both forms write to `books`, and answer success and failure with the same redirect.
        self.form_url = f"{self.url}/add_book"
        self.custom_form_url = f"{self.url}/donate_book"
        self.table_url = f"{self.url}/plants"
        self.query = database.query
        self.reset = database.restore

    def books(self):
        """The stored books, oldest first, in the columns of `book_rows`."""
        return list(map(as_row, self.query("SELECT isbn, title, author, copies FROM books ORDER BY id")))

    def plants(self):
        """The table at `table_url`, with NULL as an empty cell."""
        return list(map(as_row, self.query("SELECT * FROM plants ORDER BY id")))

    def seed_books(self, rows):
        for row in rows:
            self.query(
                "INSERT INTO books (isbn, title, author, copies) VALUES (?, ?, ?, ?)",
                *(row.get(column) for column in ("Isbn", "Title", "Author", "Copies")),
            )
