#!/usr/bin/env python3
"""Compiles the C in README.md and docs/, and follows their relative links.

A page's ```c blocks are joined into one file, with any hidden declarations between a line `<!-- c`
and a line `-->`. A block after the line `<!-- from PATH -->` must instead stand in that file, and
may be in any language.
"""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ["lockstep/lockstep.h", "stdbool.h", "stdio.h", "stdlib.h", "string.h"]
COMPILE = (
    "cc -x c -std=c11 -fsyntax-only -Iinclude -Werror -Wall -Wextra -Wpedantic -Wshadow"
    " -Wconversion -Wformat=2 -Wstrict-prototypes -Wno-unused -Wno-unused-parameter -"
)
CODE = re.compile(
    r"^(?:<!-- from (?P<source>\S+) -->\n+ *```\w*| *```c| *<!-- c)\n(?P<code>.*?)^ *(?:```|-->)$",
    re.MULTILINE | re.DOTALL,
)
FENCED = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'(?:\]\(|(?:src|srcset|href)="|^\[[^\]]+\]: )([^)"\s]+)', re.MULTILINE)


def unindented(code):
    return "".join(f"\n{line.strip()}" for line in code.splitlines()) + "\n"


def code_faults(page):
    text = page.read_text()
    program = "".join(f"#include <{header}>\n" for header in HEADERS)
    for block in CODE.finditer(text):
        line = text.count("\n", 0, block.start("code")) + 1
        if not block["source"]:
            program += f'#line {line} "{page.relative_to(ROOT)}"\n{block["code"]}'
        elif unindented(block["code"]) not in unindented((ROOT / block["source"]).read_text()):
            yield f"the code at line {line} is not in {block['source']}"
    if subprocess.run(COMPILE.split(), input=program, text=True, cwd=ROOT).returncode:
        yield "its code does not compile"


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ +(.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text()))
    for link in LINK.findall(prose):
        if re.match(r"[a-z]+:", link):
            continue
        path, _, anchor = unquote(link).partition("#")
        target = (page.parent / path).resolve() if path else page
        if not target.exists() or not target.is_relative_to(ROOT):
            yield f"the link {link} leads to no file of the project"
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            yield f"the link {link} leads to no heading"


def main():
    pages = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]
    faults = [
        f"{page.relative_to(ROOT)}: {fault}"
        for page in pages
        for fault in (*code_faults(page), *link_faults(page))
    ]
    print(*faults, f"{len(faults)} faults in {len(pages)} pages", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
