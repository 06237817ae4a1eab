"""Workers in other processes, on this machine or on a Dask cluster.

The process that was started keeps the sheet, the files, the pace and the person: the `Office`. Each other
process is an `Outpost`, with the ordinary workers and a handle of its own on the ledger. A `Line` joins the
two, over a pipe or through Dask.
"""
