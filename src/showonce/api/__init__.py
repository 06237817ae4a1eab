"""The Python API, which the command line and the panel also call."""
