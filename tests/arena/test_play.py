"""Whole copies of lockstep-arena with SDL's dummy drivers, on loopback or a LAN of namespaces."""

import os
import queue
import re
import subprocess
import threading
import unittest

from lan import Lan, obstacle

ARENA = os.environ["LOCKSTEP_ARENA"]
# Only a hung game ever takes this long.
PATIENCE_S = 120
DUMMIES = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


class Peer:
    """One process. Each line of its log is a row of names and values."""

    def __init__(self, test, *arguments, machine=()):
        loopback = () if machine else ("--bind", "127.0.0.1", "--port", "0")
        line = [*machine, ARENA, "--autoplay", "--verbose", *loopback, *arguments]
        self.process = subprocess.Popen(line, env=DUMMIES, stderr=subprocess.PIPE, text=True)
        self.lines = queue.Queue()
        self.states = {}
        reader = threading.Thread(target=self._read)
        reader.start()
        test.addCleanup(self.process.wait)
        test.addCleanup(reader.join)
        test.addCleanup(self.process.kill)

    def _read(self):
        with self.process.stderr as log:
            for line in log:
                self.lines.put(line)
        self.lines.put("lockstep-arena: exited")

    def until(self, wanted):
        """Gives the next row that is wanted, within two minutes of turns."""
        for _ in range(PATIENCE_S * 60):
            line = self.lines.get(timeout=PATIENCE_S)
            assert not line.startswith("lockstep-arena:"), line
            if not line.startswith("turn "):
                continue
            pairs = re.findall(r"(\w+) (\S+)", line)
            row = {name: int(value, 16 if name == "state" else 10) for name, value in pairs}
            assert not row["desyncs"], line
            self.states[row["turn"]] = row["state"]
            if wanted(row):
                return row
        raise AssertionError(f"gave up at {line}")


class Play(unittest.TestCase):
    def test_the_rules_pass_the_determinism_check(self):
        line = [ARENA, "--check", "--ships", "16"]
        output = subprocess.check_output(line, text=True, timeout=PATIENCE_S)
        self.assertRegex(output, r"^deterministic: \d{4,} turns, [1-9]\d* rollbacks\n$")

    def test_a_player_finds_a_match_on_the_lan(self):
        if why := obstacle():
            self.skipTest(why)
        lan = Lan(self)
        Peer(self, "--silence-ms", "20000", machine=lan.add_machine()).until(lambda row: True)
        guest = Peer(self, "--join", machine=lan.add_machine())
        self.assertEqual(guest.until(lambda row: row["ship"] >= 0)["ship"], 1)

    def test_late_joiners_outlive_the_host_and_agree(self):
        host = Peer(self, "--silence-ms", "1000")
        # By then there is a snapshot to join from.
        port = host.until(lambda row: row["turn"] > 130)["port"]
        guests = [Peer(self, "--join", f"127.0.0.1:{port}", "--lag-ms", "40") for _ in range(2)]
        seated = [
            guest.until(lambda row: row["ship"] >= 0 and row["voters"] == 3 and row["rollbacks"])
            for guest in guests
        ]
        self.assertEqual({row["ship"] for row in seated}, {1, 2})
        host.process.kill()

        # The host is the first peer.
        after = max(guest.until(lambda row: row["coordinator"] > 1)["turn"] for guest in guests)
        ada, bob = guests
        common = []
        while len(common) < 60:
            for guest in guests:
                guest.until(lambda row: True)
            common = [turn for turn in ada.states if turn > after and turn in bob.states]
        self.assertEqual([turn for turn in common if ada.states[turn] != bob.states[turn]], [])
        for guest in guests:
            guest.process.terminate()
            self.assertEqual(guest.process.wait(PATIENCE_S), 0)


if __name__ == "__main__":
    unittest.main(verbosity=2)
