"""The one interpreter. It does no I/O of its own: everything goes through a `Surface`."""
