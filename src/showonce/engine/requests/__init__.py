"""Fulfilling the free-text requests of a row. `row.py` is the way in."""
