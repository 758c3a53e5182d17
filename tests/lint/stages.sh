# The stages of tests/run that read the source and run none of it.
# shellcheck shell=bash disable=SC2154

SOURCE_FOLDERS=(.ci bench demo docs include lib tests)

# scripts SUFFIX INTERPRETER lists the files that end in the one or start with the other.
scripts() {
    {
        find "${SOURCE_FOLDERS[@]}" -name "*.$1"
        find "${SOURCE_FOLDERS[@]}" -type f ! -name '*.*' -executable \
            -exec grep -lE "^#!/.*[ /]$2\$" {} + || true
    } | sort
}

stage_format() {
    find "${SOURCE_FOLDERS[@]}" \( -name '*.[ch]' -o -name '*.cpp' -o -name '*.cc' \) \
        -exec clang-format --dry-run --Werror {} +
}

stage_tidy() {
    # Bash makes a job in the background deaf to Ctrl-C.
    env --default-signal=INT nice -n 19 tests/lint/tidy.py build/release
}

# Debian has no ruff, so it may have to come from conda-forge or PyPI, into build/.
install_ruff() {
    if command -v apt-cache >/dev/null && package_on_offer ruff >/dev/null; then
        need_packages ruff
    elif command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$PWD/build/ruff" \
            --override-channels --channel conda-forge ruff
    else
        need_packages python3-venv ca-certificates && python3 -m venv build/ruff &&
            build/ruff/bin/pip install --quiet --retries 1 --timeout 10 --only-binary :all: ruff
    fi
}

run_ruff() {
    local PATH=$PATH:$PWD/build/ruff/bin
    if command -v ruff >/dev/null || install_ruff; then
        ruff check --quiet "$@" && ruff format --quiet --diff "$@"
        return
    fi
    echo "WARNING: RUFF WAS NOT RUN, as it could not be installed" | tee -a "$scratch/verdicts"
    [[ ! ${LOCKSTEP_NEED_RUFF-} ]]
}

stage_scripts() {
    local python shell file status=0
    mapfile -t python < <(scripts py python3)
    mapfile -t shell < <(scripts sh '(ba)?sh')
    run_ruff "${python[@]}" || status=1
    for file in "${python[@]}"; do
        # One at a time, as scripts in different folders may share a name.
        [[ $file == tests/* ]] ||
            MYPYPATH=tests/support mypy --strict --no-error-summary "$file" || status=1
    done
    shellcheck --external-sources "${shell[@]}" || status=1
    return $status
}
