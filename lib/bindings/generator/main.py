#!/usr/bin/env python3
"""Writes the bindings' raw declarations from the headers."""

import argparse
import sys

import api
import csharp
import godot
import lua


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--check", action="store_true", help="only say which files are out of date")
    choice.add_argument("--layout", action="store_true", help="print C's sizes and offsets")
    chosen = parser.parse_args()
    declarations = api.read()
    if chosen.layout:
        print(*api.layout(declarations), sep="\n")
        return 0
    status = 0
    for language in csharp, lua, godot:
        for name, text in language.files(declarations).items():
            path = api.ROOT / name
            if not chosen.check:
                path.write_text(text)
            elif not path.exists() or path.read_text() != text:
                print(f"{name} differs from the headers: run lib/bindings/generator/main.py")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
