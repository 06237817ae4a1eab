#!/bin/sh
# Use a browser that is installed, else Debian's Chromium, else Playwright's download.
# The first argument is a Python that has showonce.
set -eu
. "$(dirname "$0")/system.sh"
python=$1

# The product's own search, so that set-up and run time agree. Teaching needs one with a window.
installed=$("$python" -c 'from showonce.browser.launch import find_browser as f; print(f(headless=False) or "")')

have_downloaded_browser() {
    "$python" - <<'PYTHON'
import os, sys
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    path = playwright.chromium.executable_path
sys.exit(not os.path.exists(path))
PYTHON
}

if [ -n "$installed" ] || have_downloaded_browser; then exit 0; fi

# Ubuntu has no chromium-headless-shell, so this fails there before it installs a snap.
if apt_install chromium chromium-headless-shell fonts-liberation; then exit 0; fi

"$python" -m playwright install chromium ||
    fail "No browser could be installed. Install Chrome, Edge or Chromium, or name one in SHOWONCE_BROWSER."
if have apt-get; then
    "$python" -m playwright install-deps chromium ||
        echo "If the browser does not start, run as root: $python -m playwright install-deps chromium" >&2
fi
