#!/usr/bin/env python3
"""Usage: examples.py BUILD

Plays the example and the page's program between a .NET process and a Mono one, on loopback.
"""

import contextlib
import os
import pty
import queue
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

BIN = Path(sys.argv[1]) / "bin"
PATIENCE_S = 60
BOT = ["--bind", "127.0.0.1", "--delay", "40", "--loss", "2", "--bot", "100000"]


class Program:
    def __init__(self, stack, name, *arguments, terminal=None):
        self.name = name
        self.process = subprocess.Popen(
            [BIN / name, *arguments],
            stdin=terminal or subprocess.DEVNULL,
            stdout=terminal or subprocess.PIPE,
            env=os.environ | {"TERM": "xterm"},
            text=True,
        )
        stack.callback(self.kill)
        self.lines = queue.Queue()
        if not terminal:
            self.listen(self.process.stdout)

    def listen(self, stream):
        def read():
            with contextlib.suppress(OSError):  # How a terminal ends.
                for line in stream:
                    self.lines.put(line)
            self.lines.put(None)

        threading.Thread(target=read, daemon=True).start()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def expect(self, pattern):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline and (line := self.lines.get(timeout=PATIENCE_S)):
            assert "worlds differ" not in line, line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"{self.name} did not print {pattern}")


def start_service(stack):
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = ["--key-file", f"{folder}/key", "--bind", "127.0.0.1", "--port", str(port)]
    key = Program(stack, "lockstep-rendezvous", *flags).expect(r"^key (\w+)")[1]
    return f"{key}@127.0.0.1:{port}"


def a_guest_joins_late_by_a_code_and_outlives_the_host(stack):
    flags = [*BOT, "--rendezvous", start_service(stack)]
    host = Program(stack, "bombs-dotnet", *flags)
    code = host.expect(r"^join (\w{5}(-\w{5}){5})$")[1]
    host.expect(r"^swapped")
    host.expect(r"^turn ([7-9]\d|\d{3,}) ")
    guest = Program(stack, "bombs-mono", *flags, "--join", code)
    assert int(guest.expect(r"^turn (\d+)")[1]) >= 60, "the guest loaded no snapshot"
    guest.expect(r"^swapped")
    turn, state = guest.expect(r"^turn (\d+) hash (\w+) players 2").groups()
    assert host.expect(rf"^turn {turn} hash (\w+)")[1] == state
    host.kill()
    guest.expect("Press C to continue")
    guest.expect(r"^turn .* players 1")
    guest.expect(r"^swapped")


def a_damaged_snapshot_is_reported(stack):
    host = Program(stack, "damaged-host-dotnet")
    host.expect(r"^join")  # The first snapshot may not be ready to send yet.
    command = [BIN / "bombs-mono", *BOT, "--join", host.expect(r"^join (\S+)")[1]]
    guest = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, check=False)
    assert guest.returncode == 1, guest
    assert "damaged world" in guest.stderr, guest


def the_keys_work_in_a_terminal(stack):
    outer, inner = pty.openpty()
    game = Program(stack, "bombs-dotnet", "--bind", "127.0.0.1", terminal=inner)
    os.close(inner)
    game.listen(stack.enter_context(open(outer, encoding="utf-8")))
    stack.callback(game.kill)
    game.expect("You 0")
    os.write(outer, b" ")
    game.expect(r"bomb 1 \(Global\)")
    os.write(outer, b" ")
    game.expect("You -?[1-9]|48;5;208m")
    os.write(outer, b"q")
    assert game.process.wait(PATIENCE_S) == 0


def the_pages_program_ends_alike_on_both_peers(stack):
    host = Program(stack, "first-match-mono")
    guest = Program(stack, "first-match-dotnet", host.expect(r"^Join (\S+)")[1])
    assert len({peer.expect(r"^The rope ends at (.*)")[1] for peer in (host, guest)}) == 1


for test in (
    a_guest_joins_late_by_a_code_and_outlives_the_host,
    a_damaged_snapshot_is_reported,
    the_keys_work_in_a_terminal,
    the_pages_program_ends_alike_on_both_peers,
):
    with contextlib.ExitStack() as cleanups:
        test(cleanups)
    print(f"C#: {test.__name__.replace('_', ' ')}")
