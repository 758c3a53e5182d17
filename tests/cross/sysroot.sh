# Unpacks another architecture's libraries into a folder, leaving this machine's packages alone.
# shellcheck shell=bash

# make_sysroot DEBIAN_ARCHITECTURE FOLDER
make_sysroot() (
    [[ -d $2/usr ]] && exit
    mkdir -p "$2"/apt/{lists/partial,debs}
    cd "$2/apt/debs" || exit
    local state=${PWD%/debs} package names=() runtimes
    : >"$state/status"
    cat >"$state/config" <<END
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
APT::Architecture "$1";
#clear APT::Architectures;
APT::Architectures { "$1"; };
APT::Sandbox::User "$(id -un)";
#clear APT::Update;
END
    # One source without this architecture fails the update, though the others may have it all.
    apt-get -c "$state/config" -qq update || true
    for package in "${LIBRARY_PACKAGES[@]}"; do
        if [[ $package == lib* && $package != libc6-dev ]]; then
            names+=("$(APT_CONFIG=$state/config package_on_offer "$package")")
        fi
    done
    mapfile -t runtimes < <(apt-cache -c "$state/config" depends "${names[@]}" |
        awk '$1 == "Depends:" && $2 ~ /^lib/ && $2 !~ /-dev$/ { print $2 }')
    apt-get -c "$state/config" -qq download "${names[@]}" "${runtimes[@]}"
    for package in *.deb; do
        dpkg-deb --extract "$package" ../..
    done
)
