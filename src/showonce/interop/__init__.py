"""Other tools' formats: exported scripts, imported recordings, and the run report."""
