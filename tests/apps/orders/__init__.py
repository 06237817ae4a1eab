"""Shops that take free-text requests. Each is built in its own way, and keeps its own records."""
