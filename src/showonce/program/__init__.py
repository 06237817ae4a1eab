"""The language: its steps, its file, and its description in plain English."""
