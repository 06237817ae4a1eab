#!/bin/sh
# Create .venv with the Python named by the first argument.
set -eu
. "$(dirname "$0")/system.sh"
python=$1

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "showonce needs Python 3.11 or later, which $python is not. Name one: make PYTHON=python3.12 demo"

# Debian and Ubuntu ship the part that puts pip into an environment as a separate package.
if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
    apt_install "$package" || fail "$python cannot create an environment with pip. Install $package."
fi

"$python" -m venv .venv
