#!/usr/bin/env python3
"""Usage: tidy.py BUILD [FOLDER [FLAG...]]

Runs clang-tidy once on every C file, with that build's flags. Files in the folders that only other
builds compile are left to those builds, which give the folder's name.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OTHER_BUILDS = {"windows", "macos", "private_enet", "godot"}
# It has no C library, and tests/package/archives compiles it.
BUILT_BY_HAND = ROOT / "tests/windows/msvc_game.c"


def tidy(database, file, flags):
    extra = [f"--extra-arg={flag}" for flag in ("-Qunused-arguments", *flags)]
    result = subprocess.run(
        ["clang-tidy", "--quiet", "-p", database, *extra, file], capture_output=True, text=True
    )
    if result.returncode:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def belongs(file, folder):
    folders = set(file.relative_to(ROOT).parts)
    return file != BUILT_BY_HAND and (folder in folders if folder else not folders & OTHER_BUILDS)


def main(build, folder=None, *flags):
    # clang-tidy would check a file again for each program that it is compiled into.
    commands = json.loads((build / "compile_commands.json").read_text())
    command_of = {Path(command["file"]).resolve(): command for command in commands}
    files = [
        file for top in ("lib", "demo", "tests", "bench") for file in (ROOT / top).rglob("*.c")
    ]
    files = [file for file in files if belongs(file, folder)]
    unbuilt = [file for file in files if file not in command_of]
    for file in unbuilt:
        print(f"{file}: no CMake target compiles it")
    built = sorted(set(files) - set(unbuilt), key=lambda file: -file.stat().st_size)

    with tempfile.TemporaryDirectory() as database:
        Path(database, "compile_commands.json").write_text(json.dumps([*command_of.values()]))
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            clean = sum(pool.map(lambda file: tidy(database, file, flags), built))
    print(f"{clean} of {len(files)} C files are clean")
    return clean != len(files)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
