"""A run in the teacher's own page, which they follow, confirm, pause and correct."""
