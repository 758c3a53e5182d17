"""Runs the benchmarks of internet play, and makes their tables."""

import json
import os
import subprocess
import sys
from pathlib import Path

from manual import markdown
from network import Figure, cell, tabulate

ROOT = Path(__file__).resolve().parents[2]


def measure(programs: Path, wanted: str) -> list[Figure]:
    commands: list[list[str | Path]] = [
        [programs / "bench-service", "--filter", wanted],
        [sys.executable, "-B", ROOT / "bench/internet/main.py", programs, wanted],
    ]
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "tests/support")}
    figures: list[Figure] = []
    for command in commands:
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False)
        if done.returncode:
            sys.exit(f"A benchmark of internet play failed with status {done.returncode}")
        figures += map(json.loads, done.stdout.splitlines())
    return figures


def make_blocks(figures: list[Figure]) -> dict[str, str]:
    homes = [figure for figure in figures if figure["case"].startswith("internet/homes/")]
    service = [
        [figure["figure"].capitalize(), figure["unit"], cell(figure)]
        for figure in figures
        if figure not in homes
    ]
    return {
        "service": markdown(["Figure", "Unit", "Value"], service, labels=2) if service else "",
        "homes": tabulate(homes) if homes else "",
    }
