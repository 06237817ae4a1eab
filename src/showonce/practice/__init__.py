"""A small web application on loopback, to practise teaching on."""

from showonce.practice.customers import BOXES, FIELDS, SHEET, Customer, customer_for
from showonce.practice.site import PASSWORD, USER, PracticeSite

__all__ = ["BOXES", "FIELDS", "PASSWORD", "SHEET", "USER", "Customer", "PracticeSite", "customer_for"]
