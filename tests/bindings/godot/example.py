#!/usr/bin/env python3
"""Usage: example.py COMMAND...

The command starts the example. A bot hosts, a second one joins late, and their worlds must agree.
"""

import contextlib
import json
import queue
import subprocess
import sys
import threading

PATIENCE_S = 60
DERIVED_MIN = 1 << 51


def start(stack, command, lines):
    process = subprocess.Popen(
        [*command, "--bot", "--bind=127.0.0.1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    stack.callback(process.wait)
    stack.callback(process.kill)

    def read():
        for line in process.stdout:
            lines.put((process, line.strip()))
        lines.put((process, "ERROR: it exited"))

    threading.Thread(target=read, daemon=True).start()
    return process


def main(command):
    lines, hashes, swapped = queue.Queue(), {}, set()
    with contextlib.ExitStack() as stack:
        start(stack, command, lines)
        port = guest = None
        for _ in range(2 * PATIENCE_S):
            process, line = lines.get(timeout=PATIENCE_S)
            assert "ERROR" not in line, line
            if line.startswith("hosting on port"):
                port = line.split()[-1]
            if not line.startswith("turn "):
                continue
            _, turn, _, state, _, players, _, lanterns = line.split(maxsplit=7)
            if not guest and turn != "0":
                guest = start(stack, [*command, f"--join=127.0.0.1:{port}", "--delay=60"], lines)
            if any(0 < each < DERIVED_MIN for each in json.loads(lanterns)):
                swapped.add(process)
            if turn in hashes:
                assert hashes[turn] == state, f"the worlds differ in turn {turn}"
                if players == "2" and len(swapped) == 2:
                    print("Godot: the example's two peers swapped IDs, and agree on its world")
                    return
            hashes[turn] = state
    sys.exit("The example's peers never played together.")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
