# Shell functions that the set-up scripts share.

have() {
    command -v "$1" >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Fails where there is no apt, or no way to become root, so that the caller can try something else.
apt_install() {
    have apt-get || return 1
    [ "$(id -u)" -eq 0 ] || have sudo || return 1
    echo "Installing with apt: $*"
    # One unreachable source fails the update, though the others may well hold the packages.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}
