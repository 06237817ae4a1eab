"""Make the workbooks beside this file: run it here, with LibreOffice installed."""

import subprocess
import tempfile
from datetime import date, datetime, time, timedelta
from pathlib import Path

from openpyxl import Workbook

COLUMNS = {
    "Zip": (700, "00000"),
    "Share": (0.15, "0%"),
    "Count": (42.0, "General"),
    "Long": (123456789012345, "General"),
    "Price": (1234.5, "#,##0.00"),
    "Owed": (-5, "0.00;[Red]0.00"),
    "Paid": (True, "General"),
    "British": (date(2024, 3, 5), "dd/mm/yy"),
    "American": (datetime(2024, 3, 5, 14, 30), "m/d/yyyy h:mm AM/PM"),
    "Month": (date(2024, 3, 5), "mmm yyyy"),
    "Time": (time(9, 5), "hh:mm"),
    "Worked": (timedelta(hours=37, minutes=30), "[h]:mm"),
    "Error": ("=NA()", "General"),
    "Formula": ("=6*7", "General"),
    "Blank": ('=""', "General"),
    "Country": ("NA", "General"),
    "Note": ("two  spaces\nand a line", "General"),
}

book = Workbook()
cells = book.active
cells.title = "Cells"
cells.append(["Printed 01/02/2024"])
cells.append([])
cells.append(list(COLUMNS))
for column, (value, code) in enumerate(COLUMNS.values(), 1):
    cells.cell(4, column, value).number_format = code

team = book.create_sheet("Team")
for row in (["Team", "Name"], ["Red", "Ann"], [None, "Bob"], ["Blue", "Cy"], ["Blue", "Cy"], ["Green", "Di"]):
    team.append(row)
team.merge_cells("A2:A3")
team.row_dimensions[6].hidden = True

book.create_sheet("Empty")
lists = book.create_sheet("Lists")
lists.append(["Size"])
lists.append(["Large"])
lists.sheet_state = "hidden"

with tempfile.TemporaryDirectory() as folder:
    book.save(source := Path(folder, "book.xlsx"))
    for suffix in ("xlsx", "xls", "ods"):
        subprocess.run(["soffice", "--headless", "--convert-to", suffix, source], check=True)
