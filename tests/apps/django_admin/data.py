"""What the database holds at the start, and rows to enter."""

from datetime import date, timedelta

USER = "clerk"
PASSWORD = "plum-Kettle-42"

# "Acme" is the start of "Acme Ltd", and there are more names than one page of the autocomplete holds.
COMPANIES = ["Acme", "Acme Ltd", "Zeta"] + [
    f"{place} {trade}"
    for place in ("Birch", "Cobalt", "Delta", "Elm", "Fjord", "Granite", "Harbor", "Iris", "Juniper", "Kite")
    for trade in ("Foods", "Freight", "Media", "Metals", "Paper", "Tools")
]
CITIES = ["Lisbon", "Oslo", "Kraków", "Leeds", "São Paulo"]
PROJECTS = ["Apollo", "Borealis", "Comet", "Drift", "Eclipse"]
TAGS = ["disputed", "export", "hardware", "recurring", "services", "urgent"]

_FIRST_NAMES = ["Ada", "José", "Mei", "Zoë", "Olu", "Søren", "Anne-Marie"]
_LAST_NAMES = ["Lovelace", "Peña", "O'Brien", "van der Berg", "Müller", "李", "Smith & Sons", "Nowak"]
_NOTES = ["Prefers mornings", 'Says "call first", <always>', "", "Gate 4\nRing twice", "NA", "=1+1"]
_GOODS = ["Paper", "Toner", "Desk lamp", "Delivery", "Support hours"]


def customer_rows(count):
    """Varied customers, of which the first fills every column."""
    return [
        {
            "Name": f"{_FIRST_NAMES[n % 7]} {_LAST_NAMES[n % 8]}",
            "Email": f"customer{n + 1}@example.com",
            "Code": f"{700 + n * 13:05}",
            "Notes": _NOTES[n % 6],
            "Tier": ["Gold", "Silver", "Bronze", ""][n % 4],
            "Contact by": ["Phone", "Letter", "Email"][n % 3],
            # In the first row both boxes differ from their defaults, so showing it touches both.
            "Active": "no" if n % 5 == 0 else "yes",
            "Newsletter": "yes" if n % 2 == 0 else "no",
            "Joined": "" if n % 9 == 8 else str(date(2021, 3, 14) + timedelta(days=n * 17)),
            "Credit limit": f"{1250.5 + n * 37.25:.2f}",
            "Employees": str((12 + n * 7) % 400),
        }
        for n in range(count)
    ]


def invoice_rows(count):
    """Varied invoices, numbered from INV-1, so that some numbers are the start of others."""
    return [
        {
            "Number": f"INV-{n + 1}",
            "Company": ["Zeta", "Acme", "Acme Ltd"][n] if n < 3 else COMPANIES[n * 11 % len(COMPANIES)],
            "Project": PROJECTS[(n + 1) % 5],
            "Tags": ["export, urgent", "services", "", "disputed, hardware, recurring"][n % 4],
            "Issued": str(date(2025, 3, 14) + timedelta(days=n * 23 % 400)),
            "Status": ["Open", "Paid", "Draft"][n % 3],
            "Attachment": "",
            "Lines": [
                {
                    "Description": _GOODS[(n + line) % 5],
                    "Quantity": str(3 + (n + line * 2) % 7),
                    "Price": f"{19.9 + n + line * 30.25:.2f}",
                }
                for line in range([2, 1, 3][n % 3])
            ],
        }
        for n in range(count)
    ]
