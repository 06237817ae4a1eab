"""Start the admin, and read and seed its database."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.apps.support.cells import as_row, items
from tests.apps.support.django_site import DjangoSite, database_in, django_served, seeded
from tests.apps.support.process import scratch_folder

HERE = Path(__file__).parent
_TIERS = {"": "", "B": "Bronze", "S": "Silver", "G": "Gold"}
_CHANNELS = {"E": "Email", "P": "Phone", "L": "Letter"}


@contextmanager
def running():
    sources = [HERE / "seed.py", HERE / "data.py", HERE / "settings.py", HERE / "office" / "models.py"]
    seed = seeded(__package__, files=sources, packages=["django"])
    with scratch_folder("django") as folder:
        database = database_in(folder, seed)
        with django_served(__package__, folder, ready_path="/admin/login/") as origin:
            yield DjangoAdmin(f"{origin}/admin/", folder, database)


class DjangoAdmin(DjangoSite):
    """`url` is the admin's front page; lists are at `office/customer/`, `office/invoice/` and so on."""

    def customers(self):
        """The stored customers, oldest first, in the columns of `customer_rows`."""
        return [_customer_row(record) for record in self.query("SELECT * FROM office_customer ORDER BY id")]

    def companies(self):
        return [
            as_row(record) for record in self.query("SELECT name, city FROM office_company ORDER BY name")
        ]

    def invoices(self):
        """The stored invoices, oldest first, in the columns of `invoice_rows`. Tags are sorted."""
        records = self.query(
            """SELECT invoice.id, number, company.name AS company, project.name AS project,
                      issued, status, attachment
               FROM office_invoice invoice
               JOIN office_company company ON company.id = company_id
               LEFT JOIN office_project project ON project.id = project_id
               ORDER BY invoice.id"""
        )
        return [self._invoice_row(record) for record in records]

    def attachment(self, number):
        """The bytes of the file that was uploaded with this invoice."""
        [record] = self.query("SELECT attachment FROM office_invoice WHERE number = ?", number)
        return (self.folder / "media" / record["attachment"]).read_bytes()

    def seed_customers(self, rows):
        tiers = {label: code for code, label in _TIERS.items()}
        channels = {label: code for code, label in _CHANNELS.items()}
        for row in rows:
            self._insert(
                "office_customer",
                name=row["Name"],
                email=row["Email"],
                code=row.get("Code", ""),
                notes=row.get("Notes", ""),
                tier=tiers[row.get("Tier", "")],
                contact_by=channels[row.get("Contact by") or "Email"],
                active=row.get("Active") != "no",
                newsletter=row.get("Newsletter") == "yes",
                joined=row.get("Joined") or None,
                credit_limit=row.get("Credit limit") or None,
                employees=row.get("Employees") or None,
            )

    def seed_invoices(self, rows):
        for row in rows:
            invoice_id = self._insert(
                "office_invoice",
                number=row["Number"],
                company_id=self._id("office_company", row["Company"]),
                project_id=self._id("office_project", row["Project"]) if row.get("Project") else None,
                issued=row.get("Issued") or None,
                status=(row.get("Status") or "Draft").lower(),
                attachment="",
            )
            for tag in items(row.get("Tags")):
                self._insert("office_invoice_tags", invoice_id=invoice_id, tag_id=self._id("office_tag", tag))
            for line in row.get("Lines", []):
                self._insert("office_line", invoice_id=invoice_id, **line)

    def reset(self):
        super().reset()
        # Django would give the next upload of the same name a random suffix.
        shutil.rmtree(self.folder / "media", ignore_errors=True)

    def _invoice_row(self, record):
        invoice_id = record.pop("id")
        tags = self.query(
            """SELECT name FROM office_tag tag JOIN office_invoice_tags ON tag.id = tag_id
               WHERE invoice_id = ? ORDER BY name""",
            invoice_id,
        )
        lines = self.query(
            """SELECT description, quantity, printf('%.2f', price) AS price FROM office_line
               WHERE invoice_id = ? ORDER BY id""",
            invoice_id,
        )
        record |= {
            "tags": [tag["name"] for tag in tags],
            "status": record["status"].capitalize(),
            "attachment": Path(record["attachment"]).name,
        }
        return as_row(record) | {"Lines": [as_row(line) for line in lines]}

    def _id(self, table, name):
        [record] = self.query(f"SELECT id FROM {table} WHERE name = ?", name)
        return record["id"]

    def _insert(self, table, **values):
        marks = ", ".join("?" * len(values))
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks}) RETURNING id"
        return self.query(sql, *values.values())[0]["id"]


def _customer_row(record):
    del record["id"]
    limit = record["credit_limit"]
    record |= {
        # Browsers send every line break in a text area as CR LF.
        "notes": record["notes"].replace("\r\n", "\n"),
        "tier": _TIERS[record["tier"]],
        "contact_by": _CHANNELS[record["contact_by"]],
        "active": bool(record["active"]),
        "newsletter": bool(record["newsletter"]),
        "credit_limit": None if limit is None else f"{limit:.2f}",
    }
    return as_row(record)
