"""The one account, and rows to enter."""

USER = "clerk"
PASSWORD = "fig-Lantern-77"

_PAYEES = ["José Peña", "Harbor Freight", "O'Brien & Sons", "Zoë Müller", "Kite Paper"]


def expense_rows(count):
    return [
        {"Reference": f"EX-{101 + n}", "Payee": _PAYEES[n % 5], "Amount": f"{48.5 + n * 13.25:.2f}"}
        for n in range(count)
    ]
