"""Running a program for many rows: the ledger, the workers and the results."""
