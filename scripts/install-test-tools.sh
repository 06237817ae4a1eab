#!/bin/sh
# Install what only the tests and the benchmarks need.
set -eu
. "$(dirname "$0")/system.sh"

if [ "$(uname)" = Linux ] && ! have Xvfb; then
    apt_install xvfb xauth || fail "The tests need Xvfb. Install it with your package manager."
fi

if ! have node || ! have npm; then
    apt_install nodejs npm || fail "The tests need Node.js and npm. Install them with your package manager."
fi

# The speed benchmark's Selenium side drives the browser through it.
if ! have chromedriver; then
    apt_install chromium-driver || fail "The tests need chromedriver on the PATH, of the same version as the browser. Install it with your package manager."
fi

if ! have soffice; then
    apt_install libreoffice-calc || fail "The tests need LibreOffice Calc, as soffice. Install it with your package manager."
fi

# Debian keeps the server's programs off the PATH. The tests start a server of their own.
if ! have pg_ctl && ! ls /usr/lib/postgresql/*/bin/pg_ctl >/dev/null 2>&1; then
    apt_install postgresql || fail "The tests need PostgreSQL, with pg_ctl on the PATH. Install it with your package manager."
fi
