"""Direct access to an application's SQLite file, while the application runs."""

import sqlite3
from contextlib import closing


class Database:
    def __init__(self, path, *, template):
        self.path = path
        self._template = template
        self.restore()

    def query(self, sql, *parameters):
        """Run and commit one statement, and return its records as dicts."""
        with closing(self._connect()) as connection, connection:
            return [dict(record) for record in connection.execute(sql, parameters)]

    def restore(self):
        # Copying the file would corrupt it under the server's open connections; a backup does not.
        template = sqlite3.connect(f"{self._template.as_uri()}?immutable=1", uri=True)
        with closing(template), closing(self._connect()) as connection:
            template.backup(connection)
            connection.execute("PRAGMA journal_mode = WAL")

    def _connect(self):
        connection = sqlite3.connect(self.path, timeout=30)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA synchronous = OFF")
        return connection
