"""Learning from a row with free-text requests. `work.py` is the way in."""
