"""Start the application and its provider, and control their sessions."""

from contextlib import contextmanager

from tests.apps.sso.expenses import Expenses
from tests.apps.sso.provider import Provider
from tests.apps.support.cells import as_row
from tests.apps.support.web import serving


@contextmanager
def running():
    provider = Provider()
    expenses = Expenses(provider)
    with serving(provider.answer) as provider_port, serving(expenses.answer) as expenses_port:
        # Cookies ignore ports, so only another host name keeps the two apart.
        provider.url = f"http://localhost:{provider_port}"
        expenses.url = f"http://127.0.0.1:{expenses_port}"
        yield SingleSignOn(provider, expenses)


class SingleSignOn:
    """`url` keeps its session in a cookie and `token_url` in sessionStorage. They share one store."""

    def __init__(self, provider, expenses):
        self.url = f"{expenses.url}/"
        self.token_url = f"{expenses.url}/token/"
        self.provider_url = provider.url
        self._provider = provider
        self._expenses = expenses

    def expenses(self):
        """The stored expenses, oldest first, in the columns of `expense_rows`."""
        return list(map(as_row, self._expenses.stored))

    def one_time_code(self):
        """The code that the provider sent after the last right password."""
        return self._provider.latest_code

    def sign_ins(self):
        """How often somebody has given both the password and the code."""
        return self._provider.sign_ins

    def expire(self, *, app=True, provider=False):
        """End sessions. While the provider's lasts, redirects alone renew the application's."""
        if app:
            self._expenses.sessions.clear()
        if provider:
            self._provider.sessions.clear()

    def expire_after(self, count, *, provider=False):
        """Call `expire` in mid-run, as soon as `count` expenses are stored in all."""

        def check():
            if len(self._expenses.stored) == count:
                self.expire(provider=provider)

        self._expenses.after_storing = check

    def reset(self):
        self._provider.reset()
        self._expenses.reset()
