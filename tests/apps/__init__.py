"""Real applications for the tests and benchmarks, each served on loopback.

Every application's package has the same parts:

- `running()`, a context manager that starts it and yields an object with `.url`, `.reset()` and
  methods that read what the server stored. Records come back as rows of text, like a sheet's, so
  a test can compare them with the rows that it sent.
- Teachers: async functions of `(page, row)` that enter one row as a person would, leave the field
  of an empty cell alone, and return once the application has accepted or rejected the row.
- Sample rows for those teachers.
"""
