"""A real django-oscar shop: categories of several pages, variants, an option and a basket."""

from tests.apps.oscar.app import running
from tests.apps.oscar.data import EMAIL, PASSWORD, basket_rows
from tests.apps.oscar.teachers import add_to_basket, open_category, sign_in

__all__ = ["EMAIL", "PASSWORD", "add_to_basket", "basket_rows", "open_category", "running", "sign_in"]
