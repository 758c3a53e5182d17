"""Runs the benchmark programs that bench/run has built, and reports on them."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import between_homes
import charts
import manual
import network
import options
from results import Case, Cases
from table import LEGEND, Table
from targets import Verdict, judge_all

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build/bench/bin"
TRACES = ROOT.parent / "shared/traces"


def run(program: str, *flags: str) -> Iterator[str]:
    with subprocess.Popen([PROGRAMS / program, *flags], stdout=subprocess.PIPE, text=True) as child:
        yield from child.stdout or ()
    if child.returncode:
        sys.exit(f"{program} failed with status {child.returncode}")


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


def describe(machine: dict[str, str]) -> str:
    return (
        "{cpu}, {cores} cores, {system}, {compiler}; remap kernel {remap_kernel}; "
        "load average {load} at the start."
    ).format(**machine)


def measure(wanted: str, machine: dict[str, str], quiet: bool) -> Cases:
    flags = ["--filter", wanted]
    if TRACES.is_dir():
        flags += ["--traces", str(TRACES)]
    else:
        print(f"There is no {TRACES}: skipping the recorded matches", file=sys.stderr)
    table = Table()
    cases: Cases = {}
    for program in ("bench-remap", "bench-session"):
        for row in map(json.loads, run(program, *flags)):
            if "results" not in row:
                machine.update(row)
                print(describe(machine), file=sys.stderr if quiet else sys.stdout)
                continue
            case = cases[row["name"]] = Case.from_json(row)
            if quiet:
                show_progress(len(cases), case.name)
            else:
                table.add(case)
    return cases


def show_progress(done: int, name: str) -> None:
    if sys.stderr.isatty():
        print(f"\x1b[K{done} done: {name}", end="\r", file=sys.stderr, flush=True)
    elif done % 50 == 0:
        print(f"{done} done: {name}", file=sys.stderr)


def run_network(*arguments: str) -> Iterator[str]:
    for program in ("bench-network", "bench-line"):
        yield from run(program, *arguments)


def measure_network(wanted: str) -> list[network.Figure]:
    return list(map(json.loads, run_network("--json", "--filter", wanted)))


def rewrite_docs(cases: Cases, machine: str, verdicts: list[Verdict]) -> None:
    docs = ROOT / "docs"
    print("Measuring internet play", flush=True)
    internet = between_homes.make_blocks(between_homes.measure(PROGRAMS, ""))
    manual.rewrite(docs / "performance.md", manual.make_blocks(cases, machine, verdicts) | internet)
    charts.draw_all(cases, docs / "images")
    print("Measuring the network cases", flush=True)
    blocks = network.make_blocks(measure_network(""), machine)
    manual.rewrite(docs / "network-performance.md", blocks)
    print(blocks["targets"])


def main() -> None:
    chosen = options.parse()
    machine = find_machine()
    cases = measure(chosen.filter, machine, quiet=chosen.json)
    verdicts = judge_all(cases, machine["remap_kernel"])
    found = bool(cases)
    if cases and not chosen.json:
        print("", LEGEND, "", *verdicts, sep="\n", flush=True)

    if chosen.docs:
        rewrite_docs(cases, describe(machine), verdicts)
    elif chosen.json:
        figures = measure_network(chosen.filter)
        internet = between_homes.measure(PROGRAMS, chosen.filter)
        found |= bool(figures or internet)
        report = {
            "machine": machine,
            "cases": [asdict(case) for case in cases.values()],
            "targets": [asdict(verdict) for verdict in verdicts],
            "network": figures,
            "internet": internet,
        }
        print(json.dumps(report, indent=1))
    else:
        for line in run_network("--filter", chosen.filter):
            found = True
            print(line, end="", flush=True)
        internet = between_homes.measure(PROGRAMS, chosen.filter)
        for table in filter(None, between_homes.make_blocks(internet).values()):
            found = True
            print(f"\n{table}")
    if not found:
        sys.exit(f"No benchmark has {chosen.filter!r} in its name")


if __name__ == "__main__":
    main()
