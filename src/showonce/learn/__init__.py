"""From a demonstration to a program. Nothing here does I/O."""
