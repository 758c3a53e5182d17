#!/usr/bin/env python3
"""Plays the guide's three programs to their ends on loopback, and compares the peers."""

import os
import re
import subprocess
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["LOCKSTEP_BIN"])
PATIENCE_S = 60
VERDICT = r"The match is over, with the hash (\w{16})\."


class Peer:
    def __init__(self, test, program, *arguments):
        self.process = subprocess.Popen(
            [BIN / f"lockstep-guide-{program}", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.output = ""
        watchdog = threading.Timer(PATIENCE_S, self.process.kill)
        watchdog.start()
        test.addCleanup(self.process.__exit__, None, None, None)
        test.addCleanup(self.process.kill)
        test.addCleanup(watchdog.cancel)

    def expect(self, pattern):
        """Reads on to the next line that matches."""
        for line in self.process.stdout:
            self.output += line
            if found := re.search(pattern, line):
                return found
        errors = self.process.stderr.read()
        raise AssertionError(f"no line matches {pattern!r} in:\n{self.output}{errors}")

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def finish(self):
        """Returns the exit status and the error messages."""
        self.output += self.process.stdout.read()
        return self.process.wait(), self.process.stderr.read()


class Programs(unittest.TestCase):
    def host(self, program):
        host = Peer(self, program, "host", "127.0.0.1")
        self.address = "127.0.0.1:" + host.expect(r"Hosting on port (\d+)")[1]
        return host

    def join(self, program):
        return Peer(self, program, "join", self.address)

    def assert_agree(self, *peers):
        hashes = {peer.expect(VERDICT)[1] for peer in peers}
        for peer in peers:
            self.assertEqual(peer.finish(), (0, ""))
        self.assertEqual(len(hashes), 1)

    def test_turn_based_refuses_bad_bids_and_scores_the_rest(self):
        host, guest = self.host("turn-based"), self.join("turn-based")
        host.type(10, 11, "many", -1, 5, 5)
        guest.type(3, 9, 8)
        self.assert_agree(host, guest)
        self.assertEqual(host.output.count("A bid is a number from 0 to 10."), 3)
        for peer in host, guest:
            scores = re.findall(r"The score is (\d to \d)", peer.output)
            self.assertEqual(scores, ["1 to 0", "1 to 1", "1 to 2"])

    def test_turn_based_outlasts_a_leaver_and_lets_a_newcomer_catch_up(self):
        host, leaver = self.host("turn-based"), self.join("turn-based")
        host.type(1)
        leaver.type(7)
        leaver.process.stdin.close()
        self.assertEqual(leaver.finish(), (1, ""))
        newcomer = self.join("turn-based")
        newcomer.expect("The score is 0 to 1")
        host.type(0, 0)
        newcomer.type(0, 0)
        self.assert_agree(host, newcomer)

    def test_strategy_orders_workers_by_provisional_ids(self):
        peers = self.host("strategy"), self.join("strategy")
        self.assert_agree(*peers)
        ordered = re.findall(r"Worker (\d+) is ordered", peers[0].output + peers[1].output)
        arrived = re.findall(r"Worker (\d+) has arrived", peers[0].output + peers[1].output)
        self.assertEqual({int(worker) >> 52 for worker in ordered}, {1})
        self.assertIn("1", arrived)
        self.assertCountEqual(arrived, set(arrived))

    def test_strategy_goes_on_without_a_killed_host(self):
        host, guest = self.host("strategy"), self.join("strategy")
        guest.expect("is ordered")
        host.process.kill()
        guest.expect("The connection is lost")
        guest.expect(VERDICT)
        self.assertEqual(guest.finish()[0], 0)

    def test_action_draws_a_predicted_world(self):
        peers = self.host("action"), self.join("action")
        self.assert_agree(*peers)
        for peer in peers:
            self.assertRegex(peer.output, r"[1-9]\d* sounds, +[1-9]\d* turns ahead")
            self.assertRegex(peer.output, r"Ship [12] hit [1-9]")

    def test_a_refused_guest_says_why_and_exits(self):
        self.host("turn-based")
        for program in "strategy", "action":
            status, errors = self.join(program).finish()
            self.assertEqual(status, 1)
            self.assertRegex(errors, "The session has ended: .*game")

    def test_the_pages_show_the_whole_programs(self):
        for name in "turn_based", "strategy", "action":
            page = ROOT / "docs" / f"{name.replace('_', '-')}.md"
            self.assertIn((ROOT / f"demo/guide/{name}.c").read_text(), page.read_text())


if __name__ == "__main__":
    unittest.main()
