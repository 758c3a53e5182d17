#!/usr/bin/env python3
"""Checks that every #include in lib/, include/ and demo/ points where the layering allows,
and that what belongs to one system or compiler stays in its own files."""

import re
import sys
from pathlib import Path

from layers import LAYERS, ROOT, report

BINDINGS = "lib/bindings"

# The folders of lib/ that may include each dependency.
DEPENDENCIES = {
    "enet": {"net"},
    "mbedtls": {"relay"},
    "msgpack": {"wire"},
    "sodium": {"record", "crypto", "transport", "relay", "rendezvous"},
}
PORTABLE_HEADER = re.compile(
    r"(lockstep/\w+|enet/enet|mbedtls/md|msgpack|sodium|xxhash|zstd\w*|(imm)?intrin|arm_neon"
    r"|inttypes|limits|std(arg|bool|def|int|io|lib)|string)\.h"
)
SYSTEM_TEST = re.compile(r"\s*#\s*(el)?if.*\b(_WIN(32|64)|__APPLE__|__linux__|__unix__)\b")
EXTENSION = re.compile(
    r"__attribute__|__builtin_\w+|__typeof__|__asm__|__int128|_Atomic|#pragma GCC"
    r"|max_align_t|aligned_alloc|\[static\b"
)


def sources(top):
    """The bindings are outside the layers, and use the library as a game does."""
    files = sorted((ROOT / top).rglob("*.[ch]"))
    return [file for file in files if top == BINDINGS or not file.is_relative_to(ROOT / BINDINGS)]


def includes(top):
    """Yields the place, the file and the included name."""
    for file in sources(top):
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if found := re.match(r'\s*#\s*include\s*[<"](.+?)[>"]', line):
                yield f"{file.relative_to(ROOT)}:{number}", file, found[1]


def layer_named(file, name):
    """The folder of lib/ in which the compiler would find the name, if any."""
    for start in file.parent, ROOT / "lib":
        path = (start / name).resolve()
        if path.is_file() and path.is_relative_to(ROOT / "lib"):
            return path.relative_to(ROOT / "lib").parts[0]
    return None


def library_faults():
    for place, file, name in includes("lib"):
        own, other = file.relative_to(ROOT / "lib").parts[0], layer_named(file, name)
        if own not in LAYERS:
            yield f"{place}: lib/{own} has no place in tests/lint/layers.py"
        elif other in LAYERS[LAYERS.index(own) + 1 :]:
            yield f"{place}: lib/{own} includes {name}, which is above it"
        elif own not in DEPENDENCIES.get(Path(name).parts[0].removesuffix(".h"), LAYERS):
            yield f"{place}: lib/{own} may not include {name}"


def portability_faults():
    for place, file, name in includes("lib"):
        layer = file.relative_to(ROOT / "lib").parts[0]
        is_foreign = not layer_named(file, name) and not PORTABLE_HEADER.fullmatch(name)
        if is_foreign and not (layer == "platform" and file.parent.name != layer):
            yield f"{place}: {name} belongs in a system's folder of lib/platform"
    for file in sources("lib"):
        for number, line in enumerate(file.read_text().splitlines(), 1):
            place = f"{file.relative_to(ROOT)}:{number}"
            if SYSTEM_TEST.match(line):
                yield f"{place}: tests for a system; give each its own file in lib/platform"
            code = re.sub(r"/\*.*", "", line)
            if file != ROOT / "lib/base/compiler.h" and (found := EXTENSION.search(code)):
                yield f"{place}: MSVC lacks {found[0]}; use base/compiler.h"


def public_header_faults():
    for place, _, name in includes("include"):
        if not name.startswith("lockstep/") and name not in ("stddef.h", "stdint.h"):
            yield f"{place}: a public header includes {name}"


def binding_faults():
    for place, file, name in includes(BINDINGS):
        if layer_named(file, name) not in (None, "bindings"):
            yield f"{place}: a binding includes the inner header {name}"


def demo_faults():
    for place, file, name in includes("demo"):
        if file.parent.name == "rendezvous":  # The program around lib/service.
            continue
        own = ROOT.joinpath(*file.relative_to(ROOT).parts[:2], name).resolve()
        if layer_named(file, name) and not (own.is_file() and own.is_relative_to(ROOT / "demo")):
            yield f"{place}: a demo includes the inner header {name}"


if __name__ == "__main__":
    checks = library_faults, portability_faults, public_header_faults, binding_faults, demo_faults
    sys.exit(report([fault for check in checks for fault in check()]))
