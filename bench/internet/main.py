"""Usage: main.py PROGRAMS FILTER. Times real matches between homes, and prints JSON Lines.

The rows are those of bench-network. docs/contributing/benchmarks.md gives the method.
"""

import json
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import mixes
from internet import Internet, Node, Resident, become_root
from servers import Servers
from timed_match import Stuck, TimedMatch

AT_ONCE = 3
# Each figure's unit, and the most that meets its target.
TARGETS = {
    "join": ("ms", 2000),
    "guest moves": ("ms", 1000),
    "host moves": ("ms", 1000),
    "host killed": ("ms", 1500),
    "newcomer": ("ms", 2000),
    "relayed at first": ("datagrams", 0),
    "relayed in all": ("datagrams", None),
}


def move(net: Internet, match: TimedMatch, machine: Node, letter: str) -> int:
    if isinstance(machine, Resident):
        return match.pause_ms(partial(machine.move, mixes.home_of(net, letter)))
    return match.pause_ms(machine.renumber6)


def measure(programs: Path, mix: str) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder, Internet() as net:
        servers = Servers(net, programs, Path(folder))
        *machines, late = mixes.settle(net, servers, mix + "P")
        # Short slices make the trace outlast the measurements.
        match = TimedMatch(programs, servers, machines, "--slice-ms", 50)
        time.sleep(2)
        figures = {"join": match.join_ms}
        relayed = servers.relayed()
        figures["guest moves"] = move(net, match, machines[1], mix[:2].rstrip("+")[-1])
        figures["host moves"] = move(net, match, machines[0], mix[0])
        figures["host killed"] = match.pause_ms(lambda: match.kill(match.peers[0]))
        newcomer = match.join(late)
        match.wait_until(lambda: newcomer.events("start"), "the newcomer")
        figures["newcomer"] = newcomer.events("start")[0]["at_ms"] - newcomer.started_ms
        return figures | {"relayed at first": relayed, "relayed in all": servers.relayed()}


def report(programs: Path, mix: str) -> list[str]:
    rows = []
    for figure, value in measure(programs, mix).items():
        unit, most = TARGETS[figure]
        row = {"case": f"internet/homes/{mix}", "figure": figure, "unit": unit, "value": value}
        if most is not None and (unit == "ms" or mixes.needs_no_relay(mix)):
            row |= {"at_most": most, "met": value <= most}
        rows.append(json.dumps(row))
    return rows


def main() -> None:
    programs, wanted = Path(sys.argv[1]), sys.argv[2]
    chosen = [mix for mix in mixes.MIXES if wanted in f"internet/homes/{mix}"]
    if chosen and (why := become_root()):
        print(f"Skipping internet/homes, as {why}", file=sys.stderr)
        return
    try:
        with ProcessPoolExecutor(AT_ONCE) as pool:
            for rows in pool.map(partial(report, programs), chosen):
                print(*rows, sep="\n", flush=True)
    except Stuck as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
