"""An expense form behind an identity provider on another site, with a one-time code."""

from tests.apps.sso.app import running
from tests.apps.sso.data import PASSWORD, USER, expense_rows
from tests.apps.sso.teachers import add_expense, sign_in

__all__ = ["PASSWORD", "USER", "add_expense", "expense_rows", "running", "sign_in"]
