#!/usr/bin/env python3
"""Usage: tidy.py BUILD. Runs clang-tidy once on every C file, with that build's flags."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def tidy(database, file):
    result = subprocess.run(
        ["clang-tidy", "--quiet", "-p", database, file], capture_output=True, text=True
    )
    if result.returncode:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main(build):
    # clang-tidy would check a file again for each program that it is compiled into.
    commands = json.loads((build / "compile_commands.json").read_text())
    command_of = {Path(command["file"]).resolve(): command for command in commands}
    files = [
        file for top in ("lib", "demo", "tests", "bench") for file in (ROOT / top).rglob("*.c")
    ]
    unbuilt = [file for file in files if file not in command_of]
    for file in unbuilt:
        print(f"{file}: no CMake target compiles it")
    built = sorted(set(files) - set(unbuilt), key=lambda file: -file.stat().st_size)

    with tempfile.TemporaryDirectory() as database:
        Path(database, "compile_commands.json").write_text(json.dumps([*command_of.values()]))
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            clean = sum(pool.map(lambda file: tidy(database, file), built))
    print(f"{clean} of {len(files)} C files are clean")
    return clean != len(files)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
