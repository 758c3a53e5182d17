#!/usr/bin/env python3
"""Usage: match.py PEER...

Plays the match that peer.c describes. Each PEER is a program, and each takes its turn as the host
that is killed, while one more copy of it plays among the survivors.
"""

import contextlib
import queue
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

FIRST_SIDE = 128
PATIENCE_S = 60
DERIVED_MIN, PROVISIONAL_MIN = 1 << 51, 1 << 52


class Peer:
    def __init__(self, stack, program, address, index, count):
        self.name = f"{program} as side {FIRST_SIDE + index}"
        command = [program, address, str(FIRST_SIDE + index), str(count)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        stack.callback(self.kill)
        self.lines = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        for line in self.process.stdout:
            if line.strip():
                self.lines.put(line.split())
        self.lines.put(["exited"])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def expect(self, word):
        """The rest of its next line, which must start with that word."""
        try:
            line = self.lines.get(timeout=PATIENCE_S)
        except queue.Empty:
            line = ["nothing"]
        assert line[0] == word, f"{self.name} said {' '.join(line)} in place of {word}"
        return line[1:]

    def expect_swap(self):
        provisional, swapped = map(int, self.expect("swapped"))
        assert provisional >= PROVISIONAL_MIN and 0 < swapped < DERIVED_MIN, self.name
        return swapped


def play(hosting, programs):
    count = len(programs) + 1
    with contextlib.ExitStack() as stack:
        host = Peer(stack, hosting, "host", 0, count)
        address = f"127.0.0.1:{host.expect('hosting')[0]}"
        guests = [Peer(stack, each, address, i, count) for i, each in enumerate(programs, 1)]
        for peer in host, *guests:
            assert peer.expect("seed") == ["fedcba9876543211"], f"{peer.name} has another seed"
        ids = [peer.expect_swap() for peer in (host, *guests)]
        host.kill()
        ends = set()
        for peer in guests:
            peer.expect("failover")
            ids.append(peer.expect_swap())
        for peer in guests:
            turn, state, predictions, copies = peer.expect("ended")
            assert int(predictions) > 0 and int(copies) > 1, f"{peer.name} never rolled back"
            ends.add((turn, state))
    assert sorted(ids) == list(range(1, 2 * count)), f"the IDs are {ids}"
    assert len(ends) == 1, f"the peers ended apart: {ends}"
    print(f"{len(guests)} peers outlived {hosting}, and ended turn {turn} with the hash {state}")


def main(programs):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda hosting: play(hosting, programs), programs))


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
