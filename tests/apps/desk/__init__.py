"""An order form that keeps whatever reaches it, twice if it comes twice, and misbehaves on request."""

from tests.apps.desk.app import PASSWORD, USER, Desk, running
from tests.apps.desk.teachers import add_order, order_rows, sign_in, sign_in_and_add

__all__ = ["PASSWORD", "USER", "Desk", "add_order", "order_rows", "running", "sign_in", "sign_in_and_add"]
