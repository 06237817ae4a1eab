"""The application behind the provider: one form with a cookie at /, and with a token at /token/."""

import secrets
import threading
from pathlib import Path
from urllib.parse import urlencode

from tests.apps.sso.markup import field, form, message, page
from tests.apps.support.web import NOT_FOUND, Reply, json_reply, redirect

FIELDS = [field("Reference", "reference", "required"), field("Payee", "payee"), field("Amount", "amount")]


class Expenses:
    def __init__(self, provider):
        self.url = None
        self._provider = provider
        self._lock = threading.Lock()
        self.reset()

    def reset(self):
        self.sessions = set()
        self.stored = []
        self._unconfirmed = set()
        self.after_storing = lambda: None

    def answer(self, request):
        signed_in = request.cookie("expenses_session") in self.sessions
        has_token = request.headers.get("Authorization", "").removeprefix("Bearer ") in self.sessions
        match request.method, request.path:
            # The confirmation is shown once to anyone, so that an expiry falls between two expenses.
            case "GET", "/" if (saved := request.query.get("saved")) in self._unconfirmed:
                self._unconfirmed.discard(saved)
                return _form_page(message("status", f"Expense {saved} was saved."))
            case _, "/" if not signed_in:
                return self._send_to_provider()
            case "GET", "/":
                return _form_page("")
            case "POST", "/":
                expense = request.form()
                if error := self._store(expense):
                    return _form_page(message("alert", error))
                self._unconfirmed.add(expense["reference"])
                return redirect(f"/?{urlencode({'saved': expense['reference']})}")
            case "GET", "/callback":
                expected = request.query.get("state") == request.cookie("expenses_state")
                if expected and (session := self._open_session(request.query.get("code"))):
                    return redirect("/", cookie=f"expenses_session={session}")
                return Reply("The sign-in could not be confirmed.", 400)

            case "GET", "/token/":
                script = (
                    f'<script type="module" src="/token.js" data-provider="{self._provider.url}"></script>'
                )
                content = form(FIELDS, "Save expense")
                return page("New expense", f'<main hidden><p role="status"></p>{content}</main>{script}')
            case "GET", "/token.js":
                return Reply(Path(__file__).with_name("token.js").read_bytes(), 200, "text/javascript")
            case "POST", "/api/token":
                session = self._open_session(request.json()["code"])
                return json_reply({"token": session}, 200 if session else 400)
            case _, "/api/me" | "/api/expenses" if not has_token:
                return json_reply({"error": "Sign in again."}, 401)
            case "GET", "/api/me":
                return json_reply({})
            case "POST", "/api/expenses":
                error = self._store(request.json())
                return json_reply({"error": error}, 409 if error else 201)
        return NOT_FOUND

    def _send_to_provider(self):
        state = secrets.token_hex(8)
        query = urlencode({"redirect_uri": f"{self.url}/callback", "state": state})
        return redirect(f"{self._provider.url}/authorize?{query}", cookie=f"expenses_state={state}")

    def _open_session(self, grant):
        if not self._provider.redeem(grant):
            return None
        session = secrets.token_hex(16)
        self.sessions.add(session)
        return session

    def _store(self, expense):
        with self._lock:
            if any(other["reference"] == expense["reference"] for other in self.stored):
                return f"An expense with reference {expense['reference']} already exists."
            self.stored.append(expense)
            self.after_storing()
        return None


def _form_page(notice):
    return page("New expense", notice + form(FIELDS, "Save expense", action="/"))
