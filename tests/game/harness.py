"""Starts copies of lockstep-game and waits on what they log."""

import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

# Only a hung game ever takes this long.
PATIENCE_S = 120
SKIPPED = 77
RESULT = re.compile(r"(.+) after (\d+) turns?; (\d) of (\d) planets stand; state ([0-9a-f]{16})\n")
LOOPBACK = ("--bind", "127.0.0.1", "--port", "0")
# A busy machine must not make a peer look lost. Tests that lose one give a shorter time.
STEADY = ("--silence-ms", 20_000, "--absence-ms", 600_000)
WATCHFUL = ("--silence-ms", 1000)


class Game:
    """One process, with its --verbose log."""

    def __init__(self, arguments, environment=None, prefix=()):
        self.log = []
        self.read_to = 0
        self.closed = False
        self.changed = threading.Condition()
        variables = {**os.environ, "SDL_VIDEODRIVER": "dummy", **(environment or {})}
        self.process = subprocess.Popen(
            [*prefix, os.environ["LOCKSTEP_GAME"], "--verbose", *map(str, STEADY + arguments)],
            env={name: value for name, value in variables.items() if value is not None},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def _read(self):
        for line in self.process.stderr:
            with self.changed:
                self.log.append(line.rstrip("\n"))
                self.changed.notify()
        with self.changed:
            self.closed = True
            self.changed.notify()

    def _fail(self, what):
        raise AssertionError("\n".join([f"{self.process.args}: {what}", *self.log[-40:]]))

    def expect(self, pattern):
        """Waits for a line after the last one expected, and gives its match."""
        with self.changed:
            while True:
                while self.read_to < len(self.log):
                    self.read_to += 1
                    if found := re.search(pattern, self.log[self.read_to - 1]):
                        return found
                if self.closed or not self.changed.wait(PATIENCE_S):
                    self._fail(f"never logged {pattern!r}")

    def address(self):
        return "127.0.0.1:" + self.expect(r"^joined: port (\d+)")[1]

    def finish(self, status=0):
        """Waits for the exit, and gives the standard output."""
        self.reader.join(PATIENCE_S)
        if self.reader.is_alive():
            self._fail("never exited")
        if self.process.wait() != status:
            self._fail(f"exited with {self.process.returncode}, not {status}")
        return self.process.stdout.read()

    def result(self):
        """The turns played and the state hash, from autoplay's one line."""
        output = self.finish()
        found = RESULT.fullmatch(output)
        if not found:
            self._fail(f"printed {output!r}")
        return int(found[2]), found[5]

    def lines(self, pattern):
        return [found for line in self.log if (found := re.search(pattern, line))]

    def states(self):
        """The state hash after each turn that this process ran."""
        return {int(found[1]): found[2] for found in self.lines(r"^turn (\d+) state (\w+)")}

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdout.close()
        self.process.stderr.close()


class GameTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *arguments, **options):
        game = Game(arguments, **options)
        self.addCleanup(game.kill)
        return game

    def host(self, *arguments):
        return self.start("--host", "--autoplay", "--name", "Host", *LOOPBACK, *arguments)

    def join(self, address, name, *arguments):
        return self.start("--join", address, "--autoplay", "--name", name, *LOOPBACK, *arguments)


def skip(why):
    print(f"skipped: {why}")
    sys.exit(SKIPPED)


def main(*programs):
    """Runs a file's tests, if the game and these programs are there."""
    if "LOCKSTEP_GAME" not in os.environ:
        skip("lockstep-game was not built")
    for program in programs:
        if not shutil.which(program):
            skip(f"{program} is not installed")
    unittest.main(verbosity=2)


def pixel(bitmap, x, y):
    """The colour at a point of a 24-bit BMP from --screenshot, as 0xRRGGBB."""
    data = bitmap.read_bytes()
    start, _, width, height = struct.unpack_from("<IIii", data, 10)
    at = start + ((height - 1 - y) * width + x) * 3
    return int.from_bytes(data[at : at + 3], "little")
