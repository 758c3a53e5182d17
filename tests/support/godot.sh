# Finds or installs Godot 4, and builds the extension. Source packages.sh and sources.sh first.
# shellcheck shell=bash

GODOT_CHECKOUT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")

# unpack_godot FOLDER gets Godot from Debian's unstable release, the only one with version 4. It
# needs that release's C library too, so everything is unpacked into FOLDER and nothing is
# installed. FOLDER/godot then starts it.
unpack_godot() (
    set -e
    local mirror state=$1/apt package
    mirror=$(debian_mirror)
    if [[ ! $mirror ]]; then
        echo "Install Godot 4.5 or later, and put it on PATH or name it in \$GODOT." >&2
        exit 1
    fi
    echo "Unpacking Godot into $1" >&2
    private_apt "$state" deb "$mirror" sid
    apt-get -c "$state/config" -qq --download-only --no-install-recommends install godot >&2
    for package in "$state"/archives/*.deb; do
        dpkg-deb -x "$package" "$1"
    done
    rm -r "$state"
    cat >"$1/godot" <<'END'
#!/bin/sh
root=$(dirname "$(realpath "$0")")
libraries=$(echo "$root"/usr/lib/*-linux-gnu)
exec "$libraries"/ld-linux*.so.* --library-path "$libraries:$libraries/pulseaudio" \
    "$root/usr/bin/godot" "$@"
END
    chmod +x "$1/godot"
)

# Sets GODOT to the program: the one that it names already, one on PATH, or else build/godot/godot.
need_godot() {
    local name
    for name in godot4 godot; do
        if [[ ! ${GODOT-} ]] && [[ $("$name" --version 2>/dev/null) == 4.* ]]; then
            GODOT=$name
        fi
    done
    if [[ ! ${GODOT-} ]]; then
        GODOT=$GODOT_CHECKOUT/build/godot/godot
        [[ -x $GODOT ]] || unpack_godot "${GODOT%/*}"
    fi
    if ! name=$(command -v "$GODOT"); then
        echo "GODOT is $GODOT, which is not a program." >&2
        return 1
    fi
    GODOT=$(realpath -s "$name")
}

# build_extension FOLDER LIBRARY [CMAKE_OPTION...] makes FOLDER/addons/lockstep. It prints only what
# goes wrong.
build_extension() {
    local output
    need_packages cmake ninja-build >&2
    need_godot
    if ! output=$(cmake -S "$GODOT_CHECKOUT/lib/bindings/godot" -B "$1" -G Ninja \
        -DCMAKE_BUILD_TYPE=Release "-DGODOT=$GODOT" "-DLOCKSTEP_LIBRARY=$(realpath -s "$2")" \
        "${@:3}" 2>&1 && ninja -C "$1" -j "$(nproc)" -k 0 2>&1); then
        tail -n 60 <<<"$output" >&2
        return 1
    fi
}

# make_project SOURCE FOLDER EXTENSION copies a project, so that Godot writes nothing into the
# checkout, and adds the addon that build_extension made in EXTENSION. Each file is replaced in one
# step, as another peer may be running from the folder.
make_project() {
    local file
    mkdir -p "$2"/{.godot,addons}
    for file in "$1"/*.{gd,tscn,godot}; do
        [[ ! -f $file ]] || cmp -s "$file" "$2/${file##*/}" ||
            { cp "$file" "$2/$$.new" && mv "$2/$$.new" "$2/${file##*/}"; }
    done
    [[ -e $2/addons/lockstep ]] || ln -sfnr "$3/addons/lockstep" "$2/addons/lockstep"
    # The editor would write this list when it first opens the project.
    [[ -s $2/.godot/extension_list.cfg ]] ||
        echo res://addons/lockstep/lockstep.gdextension >"$2/.godot/extension_list.cfg"
}
