"""What a program that works on files, and not on a page, knows about its target."""

from typing import Literal, Self

from pydantic import Field, model_validator

from showonce.program.base import Part

Kind = Literal["sheet", "calendar", "folder"]
CellType = Literal["text", "number", "date", "time", "duration", "yes/no"]

EVENT_FIELDS = (
    *("Title", "Date", "Start time", "End date", "End time", "Duration"),
    *("Location", "Description", "Categories", "Status", "URL"),
)
"""What `fill` can name in a calendar."""


class Cell(Part):
    """How a workbook stored one cell of the example."""

    type: CellType = "text"
    format: str | None = None
    formula: str | None = Field(default=None, pattern=r"^=.")
    """As it stands in the row `Into.row`."""
    column: str | None = Field(default=None, pattern=r"^[A-Z]{1,3}$")
    """Where the formula stood."""
    array: bool = False
    counts: bool = False
    """Each new row has the next number."""


class Into(Part):
    kind: Kind
    worksheet: str | None = None
    row: int = Field(default=2, ge=1)
    """The example's row, from which formulas are copied."""
    cells: dict[str, Cell] = Field(default_factory=dict)
    time_zone: str | None = None
    """That of the times of new events. Without one, they hold wherever the calendar is opened."""
    utc: bool = False
    """New events store their times in UTC."""
    source_worksheet: str | None = None
    source_time_zone: str | None = None
    """The zone in which the example's calendar had to be read, if not its own."""

    @model_validator(mode="after")
    def _only_sheets_have_cells(self) -> Self:
        if self.kind != "sheet" and (self.cells or self.worksheet):
            raise ValueError(f"a {self.kind} has no `cells` and no `worksheet`")
        return self

    @property
    def opening(self) -> str:
        """The first line of `explain`."""
        if self.kind == "folder":
            return "File each file in the folder given with --into."
        if self.kind == "calendar":
            zone = f", with its times in {self.time_zone}" if self.time_zone else ""
            return f"Add an event to the calendar given with --into{zone}."
        where = f'the worksheet "{self.worksheet}" of the workbook' if self.worksheet else "the sheet"
        formulas = [f"{name} {cell.formula}" for name, cell in self.cells.items() if cell.formula]
        copied = f" Copy the formulas of row {self.row}: {'; '.join(formulas)}." if formulas else ""
        copied += "".join(f" Count on in {name}." for name, cell in self.cells.items() if cell.counts)
        return f"Add a row to {where} given with --into.{copied}"
