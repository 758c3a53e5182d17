"""Starts lockstep-peer processes on loopback, watches their logs, and has the match judged.

To run one file: LOCKSTEP_BIN=build/bin tests/e2e/test_NAME.py [CLASS.TEST]
With LOCKSTEP_KEEP=1 the logs stay on disk; LOCKSTEP_PATIENCE_S says when to call it a hang.
"""

import csv
import fcntl
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import traces
from judge import judge

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("LOCKSTEP_BIN", ROOT / "build/bin")).resolve()
WINDOWS_BIN = Path(os.environ.get("LOCKSTEP_WINDOWS_BIN", ROOT / "build/windows/bin")).resolve()
SHARED = ROOT.parent / "shared"

# Only a hang takes this long; no test passes or fails by being quick.
PATIENCE_S = int(os.environ.get("LOCKSTEP_PATIENCE_S", 180))
# Where no peer is meant to be lost, a busy machine must not make one look lost.
STEADY = {"silence_ms": 20_000, "absence_ms": 600_000}


def program(name, windows=False):
    return ["wine", WINDOWS_BIN / f"{name}.exe"] if windows else [BIN / name]


def command_line(words, flags, windows=False):
    """Gives --turn-ms 5 for turn_ms=5, --status for status=None, --as 128 for sides=[128]."""
    line = [*program("lockstep-peer", windows), *words]
    for name, value in flags.items():
        if name != "sides":
            line += ["--" + name.replace("_", "-"), *([] if value is None else [value])]
        elif value:
            line += ["--as", ",".join(map(str, value))]
    return [str(word) for word in line]


class Gate:
    """A small pipe that a peer logs into, and that is drained only up to a chosen turn.

    The peer's game then blocks a few turns later, while its network thread keeps it in the match.
    So a match cannot end before the test has acted, however slow the test is.
    """

    def __init__(self, path, turn):
        os.mkfifo(path)
        self.path, self.turn = path, turn
        self.pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        fcntl.fcntl(self.pipe, fcntl.F_SETPIPE_SZ, 4096)

    def open(self):
        self.turn = float("inf")
        fcntl.fcntl(self.pipe, fcntl.F_SETPIPE_SZ, 1 << 18)

    def drain(self, turn_reached):
        try:
            return os.read(self.pipe, 1 << 18) if turn_reached < self.turn else b""
        except BlockingIOError:
            return b""


class Peer:
    def __init__(self, base, words, flags, gate_at, inside, windows):
        self.name, self.sides = base.name, flags.get("sides", [])
        self.log, self.out, self.err = (base.with_suffix(s) for s in (".jsonl", ".out", ".err"))
        self.log.touch()
        self.gate = None if gate_at is None else Gate(base.with_suffix(".pipe"), gate_at)
        self._events, self._bytes_read, self._turn = [], 0, -1
        self.expected_status = 0
        flags = {"log": self.gate.path if self.gate else self.log, **flags}
        with self.out.open("w") as out, self.err.open("w") as err:
            line = [*inside, *command_line(words, flags, windows)]
            self.process = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=out, stderr=err)

    def pump(self):
        if self.gate:
            reached = self.turn()
            with self.log.open("ab") as log:
                log.write(self.gate.drain(reached))

    def events(self, kind=None):
        with self.log.open("rb") as log:
            log.seek(self._bytes_read)
            *rows, _unfinished = log.read().split(b"\n")
        for row in rows:
            self._bytes_read += len(row) + 1
            self._events.append(json.loads(row))
            if self._events[-1]["event"] == "turn":
                self._turn = self._events[-1]["turn"]
        return [event for event in self._events if kind in (None, event["event"])]

    def turn(self):
        """The last turn logged, or -1."""
        self.events()
        return self._turn

    def has_reached(self, turn):
        """A joiner runs no turn if a gate has stopped the match right at its snapshot."""
        if self.turn() >= 0:
            return self.turn() >= turn
        return any(event["next_turn"] > turn for event in self.events("snapshot"))

    def leads(self):
        """Whether the last change of coordinator that this peer saw was to itself."""
        return any(event["self"] for event in self.events("coordinator")[-1:])

    def port(self):
        found = re.search(r"^(?:hosting|joining) .*[: ](\d+)$", self.out.read_text(), re.MULTILINE)
        return found and found[1]

    def code(self):
        """The last invite code that it printed, or None."""
        return [None, *re.findall(r"^invite (.+)\n", self.out.read_text(), re.MULTILINE)][-1]

    def paths(self):
        """The kind and address of the last path that it printed for each peer."""
        found = re.findall(r"^path (\d+) (\w+) (.+)\n", self.out.read_text(), re.MULTILINE)
        return {int(peer): (kind, address) for peer, kind, address in found}

    def exited(self):
        return self.process.poll() is not None

    def kill(self):
        self.expected_status = -9
        self.process.kill()
        self.process.wait()


class MatchTest(unittest.TestCase):
    poll_s = 0.01

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="lockstep-"))
        self.peers, self.started, self.trace = [], 0, None
        self.addCleanup(self.clean_up)

    def clean_up(self):
        self.forget_peers()
        if os.environ.get("LOCKSTEP_KEEP"):
            print("the logs are in", self.folder)
        else:
            shutil.rmtree(self.folder)

    def forget_peers(self):
        for peer in self.peers:
            peer.kill()
            if peer.gate:
                os.close(peer.gate.pipe)
        self.peers = []

    def use_lines(self, lines):
        self.trace = self.folder / "trace.tsv"
        traces.write(self.trace, lines)

    def use_chains(self, sides, turns=150, seed=1, **shape):
        self.use_lines(traces.chains(seed, sides, turns, **shape))

    def use_shared_trace(self, name):
        self.trace = SHARED / "traces" / f"{name}.tsv"
        if not self.trace.exists():
            self.skipTest(f"there is no {self.trace}")

    def start(self, *words, gate_at=None, inside=(), windows=False, **flags):
        if self.trace:
            flags.setdefault("trace", self.trace)
        self.started += 1
        base = self.folder / f"{words[0]}{self.started}"
        self.peers.append(Peer(base, words, flags, gate_at, inside, windows))
        return self.peers[-1]

    def host(self, sides=(), **flags):
        peer = self.start("host", sides=sides, **{"port": 0, **STEADY, **flags})
        self.wait_until(peer.port, "the host's port")
        return peer

    def join(self, through, sides=(), **flags):
        self.wait_until(through.port, f"{through.name}'s port")
        address = f"127.0.0.1:{through.port()}"
        return self.start("join", address, sides=sides, **{"join_ms": 1000 * PATIENCE_S, **flags})

    def describe_peers(self):
        return "".join(
            f"\n  {peer.name} {peer.sides}: status {peer.process.poll()}, turn {peer.turn()}"
            f" {peer.err.read_text().strip()}"
            for peer in self.peers
        )

    def wait_until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            over = self.peers and all(peer.exited() for peer in self.peers)
            for peer in self.peers:
                peer.pump()
            if condition():
                # A peer may have logged its last lines, and exited, since they were pumped.
                for peer in self.peers:
                    peer.pump()
                return
            failed = any(p.process.poll() not in (None, p.expected_status) for p in self.peers)
            if over or failed or time.monotonic() > deadline:
                self.fail(f"waited in vain for {what}{self.describe_peers()}")
            time.sleep(self.poll_s)

    def wait_for_turn(self, turn, *peers):
        self.wait_until(lambda: all(peer.has_reached(turn) for peer in peers), f"turn {turn}")

    def expect_failure(self, peer, cause, status=1):
        """The peer exits with that status and cause, and is no part of the match."""
        peer.expected_status = status
        self.wait_until(peer.exited, f"{peer.name} to fail")
        self.peers.remove(peer)
        self.assertEqual(peer.process.returncode, status, peer.err.read_text())
        self.assertRegex(peer.err.read_text(), cause)

    def wait_for_exits(self):
        for peer in self.peers:
            if peer.gate:
                peer.gate.open()
        self.wait_until(lambda: all(peer.exited() for peer in self.peers), "the end")
        for peer in self.peers:
            peer.pump()
            if peer.process.returncode != peer.expected_status:
                self.fail(f"{peer.name} has the wrong exit status{self.describe_peers()}")

    def finish(self, gone=(), resets=False):
        """Lets the match end, and has it judged."""
        self.wait_for_exits()
        logs = {peer.name: peer.events() for peer in self.peers}
        verdict = judge(traces.read(self.trace), logs, gone, resets)
        self.ask_outside_judge(gone, resets)
        return verdict

    def ask_outside_judge(self, gone, resets):
        script = SHARED / "check_match.py"
        longest_cell = max(map(len, self.trace.read_text().split()))
        if script.exists() and longest_cell <= csv.field_size_limit():
            line = [sys.executable, "-B", script, self.trace, *(peer.log for peer in self.peers)]
            line += ["--gone", ",".join(map(str, gone))] if gone else []
            line += ["--allow-reset"] if resets else []
            result = subprocess.run(line, capture_output=True, text=True, check=False)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def play(self, processes, ahead=0, **host_flags):
        """Deals the trace's sides to that many peers, and has them play it to the end."""
        lines = traces.read(self.trace)
        sides = sorted({line.player for line in lines.values()})
        self.forget_peers()
        host = self.host(sides[::processes], ahead=ahead, **host_flags)
        for number in range(1, processes):
            self.join(host, sides[number::processes], ahead=ahead)
        verdict = self.finish()
        self.assertEqual(verdict.commands, len(lines))
        self.assert_ended("finished", *self.peers)
        return verdict

    def assert_ended(self, why, *peers):
        for peer in peers:
            self.assertEqual([end["why"] for end in peer.events("end")], [why], peer.name)


def main():
    """Exits with 77, ctest's code for a skip, if no test could run."""
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful() or result.testsRun == 0:
        sys.exit(1)
    sys.exit(77 if len(result.skipped) == result.testsRun else 0)
