"""Matches between homes in network namespaces, with the service and the real coturn.

By hand, these need PYTHONPATH=tests/support and turnserver on PATH, as after `tests/run internet`.
"""

import contextlib
import io
import multiprocessing
import shutil
import sys
import time
import unittest
from concurrent.futures import ProcessPoolExecutor

import mixes
from harness import BIN, PATIENCE_S, STEADY, MatchTest
from internet import Internet, become_root
from servers import Servers

# Short enough to wait out, and long enough for a busy machine.
WATCHFUL = {"silence_ms": 2000, "absence_ms": 3000}
STRIDE = 20
AT_ONCE = 8


class HomesTest(MatchTest):
    """Every player has a gate, so the match moves only in `play_on` and `finish`."""

    poll_s = 0.04

    def setUp(self):
        super().setUp()
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.net = stack.enter_context(Internet())
        self.servers, self.gone = None, []

    def serve(self, *flags, relay=True):
        self.servers = Servers(self.net, BIN, self.folder, *flags, relay=relay)

    def settle(self, mix):
        if not self.servers:
            self.serve()
        return mixes.settle(self.net, self.servers, mix)

    def start_on(self, machine, *words, sides=(), **flags):
        if self.servers:
            flags.setdefault("rendezvous", self.servers.rendezvous)
        flags = {"delay_ms": 15, "paths": None, "gate_at": 1 if sides else None, **flags}
        peer = self.start(*words, inside=machine.inside, sides=sides, **flags)
        peer.machine = machine
        return peer

    def host_on(self, machine, sides=(128,), **flags):
        peer = self.start_on(machine, "host", sides=sides, **{**STEADY, **flags})
        self.wait_until(peer.code if self.servers else peer.port, "the host")
        self.code = peer.code()
        return peer

    def join_on(self, machine, sides=(), target=None, **flags):
        flags = {"join_ms": 1000 * PATIENCE_S, **flags}
        return self.start_on(machine, "join", target or self.code, sides=sides, **flags)

    def seat(self, machines, strides=4, everyone=None, **host_flags):
        """A side for each machine, from 128. The trace outlasts that many calls of `play_on`."""
        sides = range(128, 128 + len(machines))
        self.use_chains(sides, turns=(STRIDE + 15) * (strides + 1), across_sides=False)
        self.host_on(machines[0], **host_flags, **(everyone or {}))
        for side, machine in zip(sides[1:], machines[1:], strict=True):
            self.join_on(machine, [side], **(everyone or {}))
        self.play_on()
        return list(self.peers)

    def running(self):
        return [peer for peer in self.peers if not peer.exited()]

    def play_on(self):
        """Takes everyone past the turns that the gates' pipes may already hold."""
        turn = max(peer.turn() for peer in self.peers) + STRIDE
        playing = self.running()
        for peer in playing:
            if peer.gate:
                peer.gate.turn = turn
        self.wait_for_turn(turn, *playing)

    def wait(self, seconds):
        for _ in range(seconds):
            end = time.monotonic() + 1
            self.wait_until(lambda end=end: time.monotonic() > end, f"{seconds} s to pass")

    def coordinator(self):
        (leader,) = [peer for peer in self.running() if peer.leads()] or self.peers[:1]
        return leader

    def kill_coordinator(self):
        leader = self.coordinator()
        leader.kill()
        self.gone += leader.sides
        self.play_on()

    def let_coordinator_leave(self):
        leader = self.coordinator()
        leader.process.terminate()
        leader.gate.open()
        self.wait_until(leader.exited, "the coordinator to leave")
        self.assert_ended("left", leader)
        self.gone += leader.sides
        self.play_on()

    def admit_newcomer(self, letter):
        (machine,) = self.settle(letter)
        newcomer = self.join_on(machine)
        self.wait_until(lambda: newcomer.events("start"), "the newcomer")
        self.play_on()

    def finish_together(self):
        """Nobody that still runs has been lost, or has had to load the world again."""
        staying = self.running()
        self.finish(gone=self.gone)
        self.assert_ended("finished", *staying)
        for peer in staying:
            if peer.sides:
                self.assertEqual(peer.events("snapshot"), [], peer.name)
                self.assertEqual(peer.code(), self.code, peer.name)
        ran = {c["line"] for turn in staying[0].events("turn") for c in turn["commands"]}
        for peer in staying:
            self.assertLessEqual({event["line"] for event in peer.events("submit")}, ran, peer.name)

    def kinds(self, peer):
        return {kind for kind, _ in peer.paths().values()}


def for_each_mix(play):
    """Gives a class a test for each mix, which calls `play` with it."""

    def add_tests(case):
        for mix in mixes.MIXES:
            setattr(case, f"test_{mix.replace('+', 'h')}", lambda self, mix=mix: play(self, mix))
        return case

    return add_tests


def run_one(name):
    output, start = io.StringIO(), time.monotonic()
    test = unittest.defaultTestLoader.loadTestsFromName(name, sys.modules["__main__"])
    passed = unittest.TextTestRunner(output).run(test).wasSuccessful()
    verdict = "ok" if passed else f"FAILED\n{output.getvalue()}"
    print(f"{name} ({time.monotonic() - start:.0f} s) {verdict}", flush=True)
    return passed


def main():
    """Runs the tests side by side, as they mostly wait; or those whose names hold an argument."""
    if why := become_root() or (not shutil.which("turnserver") and "turnserver is not on PATH"):
        print(f"skipped: {why}")
        sys.exit(77)
    suites = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    names = [test.id().removeprefix("__main__.") for suite in suites for test in suite]
    names = [name for name in names if any(part in name for part in sys.argv[1:] or [""])]
    with ProcessPoolExecutor(AT_ONCE, multiprocessing.get_context("fork")) as pool:
        passed = list(pool.map(run_one, names))
    sys.exit(0 if passed and all(passed) else 1)
