"""Which benchmark programs a run needs. Run alone, it prints the CMake targets to build."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

import options
import page

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/bench"
TRACES = ROOT.parent / "shared/traces"


@dataclass(frozen=True)
class Program:
    """It prints JSON Lines for the cases whose name holds its last argument, the filter."""

    groups: list[str]  # Its cases' names start with one of these.
    targets: list[str]
    command: list[str | Path]


def compiled(target: str, groups: list[str], *flags: str | Path) -> Program:
    return Program(groups, [target], [BUILD / "bin" / target, *flags, "--filter"])


TRACE_FLAGS: list[str | Path] = ["--traces", TRACES] if TRACES.is_dir() else []
PROGRAMS = [
    compiled("bench-remap", ["remap", "strided", "build", "trace"], *TRACE_FLAGS),
    compiled(
        "bench-session",
        ["find", "registry-memory", "bind", "bind-unbind", "resolve", "wire", "turns", "seek"],
        *TRACE_FLAGS,
    ),
    compiled("bench-network", ["network"]),
    compiled("bench-line", ["network"]),
    compiled("bench-service", ["internet/service"]),
    Program(
        ["internet/homes"],
        ["lockstep-peer", "lockstep-rendezvous"],
        [sys.executable, "-B", ROOT / "bench/internet/main.py", BUILD / "bin"],
    ),
    Program(
        ["bindings"],
        ["bench-bindings", "lockstep", "lockstep_static"],
        [sys.executable, "-B", ROOT / "bench/bindings/compare.py", BUILD],
    ),
]


def programs_for(wanted: str) -> list[Program]:
    """A filter that starts with a group's name stays in that group. Others may match anywhere."""
    named = [
        program
        for program in PROGRAMS
        for group in program.groups
        if f"{wanted}/".startswith(f"{group}/") or group.startswith(f"{wanted.rstrip('/')}/")
    ]
    return named or PROGRAMS


def plan(chosen: argparse.Namespace) -> list[tuple[Program, str]]:
    filters = page.FILTERS if chosen.docs else [chosen.filter]
    return [(program, wanted) for wanted in filters for program in programs_for(wanted)]


if __name__ == "__main__":
    print(*sorted({target for program, _ in plan(options.parse()) for target in program.targets}))
