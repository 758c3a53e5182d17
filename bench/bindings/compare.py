"""Usage: compare.py BUILD FILTER. Times each binding's port of remap.c beside the C program.

It prints JSON Lines, whose rows are those of bench-network.
"""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = ("csharp", "lua", "godot")
TIMES_C_MAX = 1.2


def output_of(*command: Path) -> str:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout


def compare(build: Path, language: str) -> None:
    lines = output_of(ROOT / "bench/bindings" / language / "run", build).splitlines()
    if not lines:
        raise ValueError("its script printed no result")
    # C runs again after each language, since a machine's speed wanders.
    c_ns, c_checksum = output_of(build / "bin/bench-bindings").split()
    for line in lines:
        runtime, ns, checksum = line.rsplit(maxsplit=2)
        if checksum != c_checksum:
            raise ValueError(f"the checksum of {runtime} is {checksum}, and C's is {c_checksum}")
        times_c = float(ns) / float(c_ns)
        verdict = {"at_most": TIMES_C_MAX, "met": times_c <= TIMES_C_MAX}
        for row in (
            {"figure": "remap", "value": float(ns) / 1000, "unit": "us"},
            {"figure": "the same in C", "value": float(c_ns) / 1000, "unit": "us"},
            {"figure": "time over C's", "value": times_c, "unit": "", **verdict},
        ):
            print(json.dumps({"case": f"bindings/{language}/{runtime}", **row}), flush=True)


def main() -> int:
    build, wanted = Path(sys.argv[1]), sys.argv[2]
    status = 0
    for language in LANGUAGES:
        try:
            if wanted in f"bindings/{language}/":
                compare(build, language)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            print(f"bindings/{language}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
