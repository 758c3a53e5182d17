"""Runs the benchmark programs that bench/run has built, and reports on them."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

import options
import page
from programs import ROOT, TRACES, Program, plan
from results import Case, Reading, Results
from table import Table, print_verdicts
from targets import judge_all


def find_machine() -> dict[str, str]:
    cpu = dict(re.findall(r"^(.+?)\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    name = cpu.get("model name", platform.machine())
    family = f" (family {cpu['cpu family']})" if "cpu family" in cpu else ""
    return {
        "cpu": name + family,
        "cores": str(os.cpu_count()),
        "system": f"{platform.system()} {platform.release()}",
        "load": f"{os.getloadavg()[0]:.1f}",
    }


def run(program: Program, wanted: str, failures: list[str]) -> Iterator[dict[str, Any]]:
    """A failure is noted and the run goes on, so that the other programs' figures are kept."""
    command = [*program.command, wanted]
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "tests/support")}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as child:
        # A program that crashes may leave half a line.
        yield from (json.loads(line) for line in child.stdout or () if line.endswith("\n"))
    if child.returncode:
        failures.append(f"{' '.join(map(str, command))} failed with status {child.returncode}")


def measure(steps: list[tuple[Program, str]], table: Table) -> Results:
    results = Results(find_machine())
    for program, wanted in steps:
        for row in run(program, wanted, results.failures):
            if "results" in row:
                case = results.cases[row["name"]] = Case.from_json(row)
                table.add_case(case)
            elif "figure" in row:
                reading = results.readings[row["case"], row["figure"]] = Reading(**row)
                table.add_reading(reading)
            else:
                results.machine.update(row)
    return results


def as_json(results: Results) -> str:
    report = {
        "machine": results.machine,
        "cases": [asdict(case) for case in results.cases.values()],
        "targets": [asdict(verdict) for verdict in judge_all(results)],
        "readings": [asdict(reading) for reading in results.readings.values()],
    }
    return json.dumps(report, indent=1)


def main() -> None:
    chosen = options.parse()
    if not TRACES.is_dir():
        print(f"There is no {TRACES}: skipping the recorded matches", file=sys.stderr)
    # With --json the tables still show progress, on standard error.
    with redirect_stdout(sys.stderr if chosen.json else sys.stdout):
        results = measure(plan(chosen), Table())
        if not (results.cases or results.readings or results.failures):
            sys.exit(f"No benchmark that can run here has {chosen.filter!r} in its name")
        print_verdicts(results)
        print(f"\nMeasured on {results.describe_machine()}.")
    if chosen.json:
        print(as_json(results))
    if chosen.docs:
        results.failures += page.rewrite(ROOT / "docs", results)
    if results.failures:
        sys.exit("\n".join(results.failures))


if __name__ == "__main__":
    main()
