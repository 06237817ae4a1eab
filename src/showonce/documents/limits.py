"""How large a sheet may be. Every row is held in memory, at about 70 bytes a cell."""

from showonce.errors import BadInput

# Excel's own limit, so that no worksheet is refused for its length. The header counts as a row.
MAX_ROWS = 1_048_576
# That many rows with 20 columns.
MAX_CELLS = 21_000_000
# A million rows of ten columns take 100 MB as CSV, 250 MB as JSON, and 1.5 GB inside an ods file.
MAX_FILE_MB = 300
MAX_UNZIPPED_MB = 2_000
MB = 1_000_000


def too_large(name: str, limit: str) -> BadInput:
    return BadInput(f"{name} is past the limit of {limit}. Split it into smaller sheets and run each one.")


def check_count(name: str, rows: int, cells: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(name, f"{MAX_ROWS:,} rows")
    if cells > MAX_CELLS:
        raise too_large(name, f"{MAX_CELLS:,} cells")
