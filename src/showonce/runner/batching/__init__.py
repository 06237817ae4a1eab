"""How a sheet is matched with the ledger's batches. Callers use `runner.batches`."""
