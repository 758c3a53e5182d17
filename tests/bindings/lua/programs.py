"""Starts Lua programs for a test, and waits for what they print."""

import queue
import re
import subprocess
import threading
import time

PATIENCE_S = 60


class Program:
    def __init__(self, test, command, **options):
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
        test.addCleanup(self.kill)
        self.lines = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.lines.put(line.strip())
        self.lines.put(None)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def expect(self, pattern):
        """Reads on to a line that matches."""
        deadline, passed = time.monotonic() + PATIENCE_S, []
        while time.monotonic() < deadline:
            try:
                line = self.lines.get(timeout=1)
            except queue.Empty:
                continue
            if line is None:
                break
            if found := re.fullmatch(pattern, line):
                return found
            passed.append(line)
        raise AssertionError(f"{self.process.args} never said {pattern}, but {passed[-20:]}")


def expect_one_match(host, guest):
    """Of the example: the guest's bomb gets its global ID, and then both have the same world."""
    assert int(guest.expect(r"bomb (\d+) is now \d+")[1]) >= 1 << 52
    turn, state = guest.expect(r"turn (\d+): 2 playing, hash (\w+)").groups()
    assert host.expect(rf"turn {turn}: 2 playing, hash (\w+)")[1] == state
