"""Between stored values and the text of a sheet's cells."""


def as_row(record):
    """Write a stored record as a sheet would: `{"due_date": None}` is `{"Due date": ""}`."""
    return {key.replace("_", " ").capitalize(): _as_cell(value) for key, value in record.items()}


def _as_cell(value):
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(_as_cell, value))
    return str(value)


def items(cell):
    """The items of a cell such as `red, blue`."""
    return [item.strip() for item in (cell or "").split(",") if item.strip()]
