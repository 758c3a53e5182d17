# Installs system packages. Sourced by demo/run, bench/run and tests/run.
# shellcheck shell=bash

# What building the library needs. msgpack-c's package was renamed at version 6.
# shellcheck disable=SC2034
LIBRARY_PACKAGES=(gcc libc6-dev make cmake pkgconf libenet-dev libsodium-dev libzstd-dev
    libxxhash-dev libmbedtls-dev 'libmsgpack-c-dev|libmsgpack-dev')
# And building it for Windows. LLVM writes the import library for MSVC.
# shellcheck disable=SC2034
MINGW_PACKAGES=(gcc-mingw-w64-x86-64-win32 llvm)

# Each function below takes a package as one name, or as names joined by | when any will do.
package_installed() {
    local name
    for name in ${1//|/ }; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null |
            grep -x installed >/dev/null && return
    done
    return 1
}

# Prints the first of the names that apt can install.
package_on_offer() {
    local name
    for name in ${1//|/ }; do
        if LC_ALL=C apt-cache policy "$name" | grep 'Candidate: [0-9]' >/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

run_apt() {
    local sudo=() output
    ((EUID == 0)) || sudo=(sudo)
    if ! output=$("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get --yes --quiet --option DPkg::Lock::Timeout=120 "$@" 2>&1); then
        tail -n 20 <<<"$output" >&2
        return 1
    fi
}

# need_packages PACKAGE... installs those that are missing. Without apt it only names them.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. Going on as if it has what Debian calls: $*" >&2
        return
    fi
    local package missing=() chosen=()
    for package; do
        package_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "There is no sudo. As root, install: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}"
    # One dead source fails the update, though the others may have all that is wanted.
    run_apt update || true
    for package in "${missing[@]}"; do
        if ! chosen+=("$(package_on_offer "$package")"); then
            echo "apt has no package $package" >&2
            return 1
        fi
    done
    run_apt install --no-install-recommends "${chosen[@]}"
}

# need_conda_tool NAME [VERSION] puts on PATH a program that Debian lacks, installing it from
# conda-forge into build/NAME unless it is there already.
need_conda_tool() {
    PATH=$PWD/build/$1/bin:$PATH
    command -v "$1" >/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "Install $1${2:+ $2}, or else micromamba, which gets it from conda-forge." >&2
        return 1
    fi
    micromamba create --quiet --yes --prefix "$PWD/build/$1" \
        --override-channels --channel conda-forge "$1${2:+=$2}" >/dev/null
}

# need_coturn puts turnserver on PATH. Installing Debian's package would start a daemon, so only
# the libraries that it needs are installed, and it is unpacked into build/coturn.
need_coturn() {
    local folder depends
    folder=$(realpath -m "$(dirname "${BASH_SOURCE[0]}")/../../build/coturn")
    PATH=$PATH:$folder/usr/bin
    if ! command -v apt-get >/dev/null; then
        command -v turnserver >/dev/null && return
        echo "Install coturn. Its service need not run." >&2
        return 1
    fi
    turnserver --version &>/dev/null && return
    package_on_offer coturn >/dev/null || run_apt update || true
    if ! package_on_offer coturn >/dev/null; then
        echo "apt has no package coturn" >&2
        return 1
    fi
    mapfile -t depends < <(LC_ALL=C apt-cache depends coturn | sed -n 's/^ *Depends: \(lib.*\)/\1/p')
    need_packages "${depends[@]}" || return
    echo "Unpacking coturn into $folder"
    mkdir -p "$folder"
    (
        cd "$folder" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download coturn &&
            dpkg -x coturn_*.deb . && rm coturn_*.deb
    )
}

# Prints the library's version.
header_version() {
    sed -n 's/^#define LSTEP_VERSION "\([^"]*\)".*/\1/p' \
        "$(dirname "${BASH_SOURCE[0]}")/../../include/lockstep/types.h"
}
