"""How the ledger is stored. Callers use `runner.ledger`."""
