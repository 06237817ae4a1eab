"""An unmodified Django admin over customers, companies and invoices."""

from tests.apps.django_admin.app import running
from tests.apps.django_admin.data import (
    COMPANIES,
    PASSWORD,
    PROJECTS,
    TAGS,
    USER,
    customer_rows,
    invoice_rows,
)
from tests.apps.django_admin.teachers import (
    add_customer,
    add_invoice,
    fill_invoice,
    mark_paid,
    save,
    search_invoices,
    sign_in,
    update_invoice,
)

__all__ = [
    "COMPANIES",
    "PASSWORD",
    "PROJECTS",
    "TAGS",
    "USER",
    "add_customer",
    "add_invoice",
    "customer_rows",
    "fill_invoice",
    "invoice_rows",
    "mark_paid",
    "running",
    "save",
    "search_invoices",
    "sign_in",
    "update_invoice",
]
