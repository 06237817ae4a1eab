"""Running a job on files: rows into a sheet or a calendar, and files into folders. No browser is involved."""
