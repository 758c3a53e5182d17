# Gets the sources that a self-contained build bundles. Source packages.sh first.
# shellcheck shell=bash

# Each is Debian's source package, and our name for it. This release has the versions that we pin.
SOURCE_PACKAGES=(enet:enet msgpack-c:msgpack-c xxhash:xxhash libsodium:libsodium libzstd:zstd
    mbedtls:mbedtls)
SOURCE_RELEASE=trixie

# Prints nothing on other systems.
debian_mirror() {
    command -v apt-get >/dev/null || return 0
    [[ $(apt-get indextargets) ]] || run_apt update || true
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# private_apt FOLDER deb|deb-src MIRROR RELEASE writes FOLDER/config, for an apt that keeps all its
# state in FOLDER, and fetches that release's lists. FOLDER is an absolute path.
private_apt() {
    mkdir -p "$1"/{lists/partial,archives/partial,empty}
    : >"$1/status"
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $3 $4 main" \
        >"$1/sources.list"
    cat >"$1/config" <<END
Dir::State "$1";
Dir::State::status "$1/status";
Dir::Cache "$1";
Dir::Cache::archives "$1/archives";
Dir::Etc::SourceList "$1/sources.list";
Dir::Etc::SourceParts "$1/empty";
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
#clear APT::Update;
END
    apt-get -c "$1/config" -qq update
}

# debian_source_packages RELEASE FOLDER PACKAGE... downloads them from this machine's own mirror,
# and leaves its apt configuration alone.
debian_source_packages() (
    set -e
    local mirror
    mirror=$(debian_mirror)
    if [[ ! $mirror ]]; then
        echo "apt has no Debian mirror here, to get the source of: ${*:3}" >&2
        exit 1
    fi
    mkdir -p "$2"
    cd "$2"
    private_apt "$PWD" deb-src "$mirror" "$1"
    apt-get -c config -qq source --download-only "${@:3}"
)

unpack_debian_sources() {
    local package archives version folder
    debian_source_packages $SOURCE_RELEASE "$1/apt" "${SOURCE_PACKAGES[@]%:*}"
    for package in "${SOURCE_PACKAGES[@]}"; do
        archives=("$1/apt/${package%:*}"_*.orig.tar.*[z2])
        version=${archives[0]##*_}
        version=${version%.orig.*}
        # Debian repacks some, to drop files that we do not use, so they are taken as folders.
        folder=$1/${package#*:}-${version%+*}
        mkdir -p "$folder"
        tar -xf "${archives[0]}" -C "$folder" --strip-components 1
    done
}

# Sets BUNDLED to the CMake options of a self-contained build. The sources are those in the folder
# $LOCKSTEP_SOURCES; or else Debian's, kept in build/sources; or else CMake downloads them.
need_sources() {
    local folder=${LOCKSTEP_SOURCES:-$PWD/build/sources}
    local wanted="$SOURCE_RELEASE ${SOURCE_PACKAGES[*]}"
    if [[ ! ${LOCKSTEP_SOURCES-} && $(cat "$folder/complete" 2>/dev/null) != "$wanted" ]]; then
        if [[ $(debian_mirror) ]]; then
            need_packages xz-utils bzip2
            unpack_debian_sources "$folder"
            echo "$wanted" >"$folder/complete"
        else
            folder=
        fi
    fi
    # shellcheck disable=SC2034
    BUNDLED=(-DLOCKSTEP_DEPENDENCIES=BUNDLED "-DLOCKSTEP_SOURCES=${folder:+$(realpath "$folder")}")
}

# configure_shipped BUILD OPTION... sets up a self-contained build with the flags of a release. The
# archives and the tests share it, so that what is tested is what ships, and is compiled once.
configure_shipped() {
    need_sources
    cmake -S . -B "$1" -G Ninja "${BUNDLED[@]}" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG \"-ffile-prefix-map=$PWD/=\"" \
        -DCMAKE_INSTALL_LIBDIR=lib "${@:2}" >/dev/null
}

# quiet_ninja BUILD [TARGET...] prints only what goes wrong.
quiet_ninja() {
    ninja -C "$1" -j "$(nproc)" -k 0 "${@:2}" | sed '/^\[[0-9]*\/[0-9]*\]/d; /^ninja: [En]/d'
}
