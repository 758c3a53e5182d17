#!/usr/bin/env python3
"""Fails when a name of the C API is used by no part of the friendly layer."""

import re
import sys
from pathlib import Path

RUNTIME = Path(__file__).resolve().parents[3] / "lib/bindings/csharp/Runtime"
LEFT_OUT = {
    "allocator": "a custom allocator is left to the raw layer",
    "reallocate": "a part of the allocator",
    "reserved": "it must be zero",
    "commands": "it is read through lstep_turn_command",
    "inputs": "it is read through lstep_turn_input",
    "input_count": "it belongs to inputs",
}


def text_of(paths):
    return re.sub(r"//.*", "", "".join(path.read_text() for path in paths))


def main():
    raw = text_of(RUNTIME.glob("Native/*.cs"))
    friendly = text_of(path for path in RUNTIME.rglob("*.cs") if path.parent.name != "Native")
    names = set(re.findall(r"public (?:const|static extern) \S+ (\w+)", raw))
    fields = set(re.findall(r"public (?:fixed )?\S+ @?(\w+)(?:\[\d+\])?;", raw))
    used = set(re.findall(r"\w+", friendly))
    used_fields = set(re.findall(r"(?<=[.>])\w+|\w+(?= = )", friendly))
    missing = (names - used) | (fields - used_fields - LEFT_OUT.keys())
    for name in sorted(missing):
        print(f"The C# binding does not use {name}")
    print(f"C# covers {len(names | fields) - len(missing)} of {len(names | fields)} C names")
    return bool(missing) or not names or not fields


if __name__ == "__main__":
    sys.exit(main())
