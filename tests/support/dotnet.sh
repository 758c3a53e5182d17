# Installs and runs the C# tools. Source it from the project's root.
# shellcheck shell=bash
source tests/support/packages.sh

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_LTTNG=0
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_HOME=$PWD/build/dotnet-home DOTNET_EnableDiagnostics=0
CSHARP_OUTPUT=$PWD/build/csharp

# conda_dotnet_sdk VERSION FOLDER [FLAG...]
conda_dotnet_sdk() {
    echo "Installing the .NET $1 SDK from conda-forge into $2" >&2
    micromamba create --quiet --yes --prefix "$2" "${@:3}" \
        --override-channels --channel conda-forge "dotnet-sdk=$1" >/dev/null
}

# The .NET 10 SDK would download the reference assemblies of .NET Standard 2.1 from a NuGet
# server. The .NET 8 SDK holds the same ones, so they are taken from there where that can be done.
need_netstandard() {
    local packs=$PWD/build/netstandard sdk=$PWD/build/dotnet-sdk-8
    if [[ ! -d $packs/NETStandard.Library.Ref ]]; then
        command -v micromamba >/dev/null || return 0
        conda_dotnet_sdk 8 "$sdk" --no-deps || return
        mkdir -p "$packs"
        mv "$sdk/lib/dotnet/packs/NETStandard.Library.Ref" "$packs"
        rm -r "$sdk"
    fi
    export LockstepPacks=$packs
}

# Puts on PATH a dotnet with the .NET 10 SDK or a later one.
need_dotnet() {
    local sdk=$PWD/build/dotnet-sdk
    PATH=$sdk/lib/dotnet:$PATH
    if ! dotnet --list-sdks 2>/dev/null | grep '^[1-9][0-9]\.' >/dev/null; then
        if ! command -v micromamba >/dev/null; then
            echo "Install the .NET 10 SDK, or else micromamba, which gets it from conda-forge." >&2
            return 1
        fi
        conda_dotnet_sdk 10 "$sdk" || return
        hash -r
    fi
    DOTNET_ROOT=$(dirname "$(realpath "$(command -v dotnet)")")
    export DOTNET_ROOT
    need_netstandard
}

# Debian keeps Mono's netstandard.dll in mono-devel.
need_mono() {
    need_packages mono-devel
}

# run_msbuild build|pack PROJECT [FLAG...] prints nothing unless it fails.
run_msbuild() {
    local output
    if ! output=$(dotnet "$@" --configuration Release --artifacts-path "$CSHARP_OUTPUT" \
        --disable-build-servers -maxCpuCount:1 2>&1); then
        echo "$output" >&2
        return 1
    fi
}

# csharp_program NAME prints the path of a program that run_msbuild has built.
csharp_program() {
    echo "$CSHARP_OUTPUT/bin/$1/release/$1.dll"
}

# csharp_command dotnet|mono BUILD NAME sets the array `command`, which runs that program with
# BUILD's native library. Both runtimes run the same files.
# shellcheck disable=SC2034
csharp_command() {
    command=(env "LD_LIBRARY_PATH=$(realpath "$2")/lib")
    if [[ $1 == dotnet ]]; then
        command+=(DOTNET_EnableDiagnostics=0 "$DOTNET_ROOT/dotnet" exec
            --runtimeconfig "$PWD/tests/bindings/csharp/runtimeconfig.json")
    else
        command+=(mono --debug)
    fi
    command+=("$(csharp_program "$3")")
}
