"""What the database holds at the start, and rows to enter."""

SCHEMA = """
CREATE TABLE books (
    id INTEGER PRIMARY KEY, isbn TEXT NOT NULL UNIQUE, title TEXT NOT NULL, author TEXT, copies INTEGER
);
CREATE TABLE plants (id INTEGER PRIMARY KEY, name TEXT NOT NULL, bed TEXT, height INTEGER, notes TEXT);
"""

_KINDS = ["Aster", "Bluebell", "Clover", "Dahlia", "Édelweiss", "Fern", "Goat's rue"]

# Three full pages of 100 and a short one.
PLANTS = [
    (
        n,
        f"{_KINDS[n % 7]} {n // 7 + 1}",
        None if n % 6 == 0 else ["North", "South", "Pond & bank", "Glasshouse"][n % 4],
        None if n % 11 == 0 else n * 7 % 180,
        [None, "Needs shade", "Water <weekly>", None, 'Sold as "hardy"'][n % 5],
    )
    for n in range(1, 341)
]

_TITLES = ["The Long Way", "Cien años", "Salt & Iron", 'A "Short" History', "O'Hara's Map"]
_AUTHORS = ["Ada Byron", "José Peña", "Zoë Müller", "", "Mei 李", "NA"]


def book_rows(count):
    """Varied books, of which the first fills every column."""
    return [
        {
            "Isbn": f"{140449000 + n * 137:010}",
            "Title": f"{_TITLES[n % 5]}, volume {n + 1}",
            "Author": _AUTHORS[n % 6],
            "Copies": str((12 + n * 5) % 40),
        }
        for n in range(count)
    ]
