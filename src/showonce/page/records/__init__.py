"""One view of any repeated structure: a list of records with fields."""

from showonce.page.records.details import describe_value, find_value
from showonce.page.records.fields import describe_field, field_text, find_field
from showonce.page.records.finding import find_records
from showonce.page.records.naming import fields_of
from showonce.page.records.proposing import Proposal, propose_lists
from showonce.page.records.reading import read
from showonce.page.records.view import Record

__all__ = [
    "Proposal",
    "Record",
    "describe_field",
    "describe_value",
    "field_text",
    "fields_of",
    "find_field",
    "find_records",
    "find_value",
    "propose_lists",
    "read",
]
