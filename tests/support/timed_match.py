"""The built-in match of lockstep-peer, played by the clock between homes, for demos and timings."""

import json
import re
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from internet import Node, Word
from servers import Servers

TURN_MS = 50
ROUND_TRIP_MS = 30
PATIENCE_S = 30


class Stuck(Exception):
    """The match did not do what was waited for."""


def now_ms() -> int:
    """By the clock of the peers' logs."""
    return time.monotonic_ns() // 10**6


class Peer:
    def __init__(self, machine: Node, base: Path, *command: Word) -> None:
        self.machine, self.name = machine, base.name
        self._log, self._output = base.with_suffix(".jsonl"), base.with_suffix(".out")
        self._log.write_text("")
        self._events: list[dict[str, Any]] = []
        self.started_ms = now_ms()
        with self._output.open("w") as output:
            self.process = machine.start(*command, "--log", self._log, stdout=output, stderr=output)

    def output(self) -> str:
        return self._output.read_text()

    def said(self, pattern: str) -> str | None:
        """The group of the pattern, in the last whole line that fits it."""
        found: list[str] = re.findall(f"^{pattern}\n", self.output(), re.MULTILINE)
        return found[-1] if found else None

    def events(self, kind: str) -> list[dict[str, Any]]:
        self._events += map(json.loads, self._log.read_text().split("\n")[len(self._events) : -1])
        return [event for event in self._events if event["event"] == kind]

    def turn_times_ms(self) -> list[int]:
        return [turn["at_ms"] for turn in self.events("turn")]

    def leads(self) -> bool:
        return any(event["self"] for event in self.events("coordinator")[-1:])


class TimedMatch:
    """Hosts on the first of four machines, joins from the others, and waits for the first turn."""

    def __init__(self, programs: Path, servers: Servers, machines: list[Node], *flags: Word):
        self._program, self._servers = programs / "lockstep-peer", servers
        self.peers: list[Peer] = []
        self._count = 0
        rules: tuple[Word, ...] = ("--mode", "clock", "--turn-ms", TURN_MS, *flags)
        host = self._start(machines[0], "host", "--as", 128, *rules)
        self.wait_until(lambda: host.said("invite (.+)"), "the invite code")
        self.code = host.said("invite (.+)") or ""
        guests = [self.join(machines[n], "--as", 128 + n) for n in (1, 2, 3)]
        self.wait_until(lambda: all(peer.events("turn") for peer in self.peers), "the start")
        started_ms: int = max(peer.events("start")[0]["at_ms"] for peer in self.peers)
        self.join_ms = started_ms - guests[0].started_ms

    def _start(self, machine: Node, verb: str, *words: Word) -> Peer:
        self._count += 1
        base = self._servers.folder / f"peer{self._count}"
        flags = f"--rendezvous {self._servers.rendezvous} --paths --delay-ms {ROUND_TRIP_MS // 2}"
        self.peers.append(Peer(machine, base, self._program, verb, *words, *flags.split()))
        return self.peers[-1]

    def join(self, machine: Node, *flags: Word) -> Peer:
        return self._start(machine, "join", self.code, *flags)

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            if time.monotonic() > deadline or any(peer.process.poll() for peer in self.peers):
                outputs = "".join(f"\n{peer.name}:\n{peer.output()}" for peer in self.peers)
                raise Stuck(f"waited in vain for {what}{outputs}")
            time.sleep(0.1)

    def pause_ms(self, action: Callable[[], object], turns: int = 30) -> int:
        """The longest wait for a turn at any peer, from the action until all ran so many more."""
        since_ms = now_ms()
        action()
        done_ms = now_ms()

        def has_played(peer: Peer) -> bool:
            return sum(at > done_ms for at in peer.turn_times_ms()) >= turns

        self.wait_until(lambda: all(map(has_played, self.peers)), "play to go on")
        gaps = (pair for peer in self.peers for pair in pairwise(peer.turn_times_ms()))
        return max(after - before for before, after in gaps if after > since_ms)

    def kill(self, peer: Peer) -> None:
        self.peers.remove(peer)
        peer.process.kill()
