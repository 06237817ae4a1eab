"""Serve library.db with Datasette, through the same calls as its own command."""

import os
from pathlib import Path

import uvicorn
from datasette.app import Datasette

from tests.apps.support.process import inherited_socket

INSERT = "insert into books (isbn, title, author, copies) values (:isbn, :title, :author, :copies)"
QUERIES = {
    "add_book": {"sql": INSERT, "write": True, "title": "Add a book"},
    "donate_book": {
        "sql": INSERT,
        "write": True,
        "title": "Donate a book",
        "on_success_message": "Thank you, the book is on the shelf",
        "on_error_message": "We have that book already",
    },
}

if __name__ == "__main__":
    database = Path(os.environ["APP_FOLDER"]) / "library.db"
    site = Datasette([str(database)], metadata={"databases": {"library": {"queries": QUERIES}}})
    config = uvicorn.Config(site.app(), lifespan="on", log_level="warning")
    uvicorn.Server(config).run(sockets=[inherited_socket()])
