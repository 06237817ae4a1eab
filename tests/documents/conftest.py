import pytest

from showonce.documents.reading import read_rows


@pytest.fixture
def read_text(tmp_path):
    """Save text as a file, exactly as given, and read it."""

    def read(text, name="rows.csv", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_rows(tmp_path / name, **options)

    return read
