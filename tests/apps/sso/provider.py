"""An identity provider: the authorization-code flow, with a password and then a one-time code."""

import secrets
from urllib.parse import urlencode

from tests.apps.sso.data import PASSWORD, USER
from tests.apps.sso.markup import field, form, message, page
from tests.apps.support.web import NOT_FOUND, redirect


class Provider:
    def __init__(self):
        self.url = None
        self.reset()

    def reset(self):
        self.sessions = set()
        self.latest_code = None
        self.sign_ins = 0
        self._codes = {}
        self._grants = set()

    def redeem(self, grant):
        """The application's back channel. Each grant is good once."""
        known = grant in self._grants
        self._grants.discard(grant)
        return known

    def answer(self, request):
        # Where to go back to travels in the address from step to step.
        onward = f"?{urlencode(request.query)}"
        match request.method, request.path:
            case "GET", "/authorize" if request.cookie("provider_session") in self.sessions:
                return self._send_back(request)
            case "GET", "/authorize":
                return _password_page()
            case "POST", "/authorize":
                return self._check_password(request, onward)
            case "GET", "/verify":
                return _code_page()
            case "POST", "/verify":
                return self._check_code(request, onward)
        return NOT_FOUND

    def _check_password(self, request, onward):
        if request.form() != {"username": USER, "password": PASSWORD}:
            return _password_page("The user name or password is wrong.")
        attempt = secrets.token_hex(8)
        self.latest_code = self._codes[attempt] = f"{secrets.randbelow(10**6):06}"
        return redirect(f"/verify{onward}", cookie=f"provider_attempt={attempt}")

    def _check_code(self, request, onward):
        attempt = request.cookie("provider_attempt")
        if attempt not in self._codes:
            return redirect(f"/authorize{onward}")
        if request.form().get("otp") != self._codes[attempt]:
            return _code_page("That code is wrong or has been used.")
        del self._codes[attempt]
        session = secrets.token_hex(16)
        self.sessions.add(session)
        self.sign_ins += 1
        return self._send_back(request, cookie=f"provider_session={session}")

    def _send_back(self, request, *, cookie=None):
        grant = secrets.token_hex(16)
        self._grants.add(grant)
        answer = urlencode({"code": grant, "state": request.query["state"]})
        return redirect(f"{request.query['redirect_uri']}?{answer}", cookie=cookie)


def _password_page(error=None):
    fields = [
        field("User name", "username", 'autocomplete="username"'),
        field("Password", "password", 'type="password" autocomplete="current-password"'),
    ]
    return page("Sign in to your organisation", message("alert", error) + form(fields, "Sign in"))


def _code_page(error=None):
    fields = [
        "<p>We sent a six-digit code to your phone.</p>",
        field("Verification code", "otp", 'inputmode="numeric" autocomplete="one-time-code"'),
    ]
    return page("Check your phone", message("alert", error) + form(fields, "Verify"))
