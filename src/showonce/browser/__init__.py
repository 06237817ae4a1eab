"""Launching, watching and working a browser. The only package that imports Playwright."""
