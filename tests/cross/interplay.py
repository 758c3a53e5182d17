"""Peers built for different processors play together, and play each other's replays.

LOCKSTEP_PEERS holds the shell command for each lockstep-peer, one a line; tests/cross/run sets it.
"""

import os

from harness import MatchTest, main

# The native program's path, which the harness puts next, becomes the shell's $0.
MACHINES = [
    ["sh", "-c", f'exec {command} "$@"'] for command in os.environ["LOCKSTEP_PEERS"].splitlines()
]
SIDES = [128, 133, 255]


class Interplay(MatchTest):
    def play_and_replay(self, first, **host_flags):
        machines = MACHINES[first:] + MACHINES[:first]
        files = [self.folder / f"{side}.replay" for side in SIDES]
        # Long enough for a snapshot beyond the first.
        self.use_chains(SIDES, turns=1100, per_turn=2, seed=first)
        host = None
        for machine, side, file in zip(machines, SIDES, files, strict=True):
            flags = {"inside": machine, "record": file, "password": "across", "ahead": 3}
            if host:
                self.join(host, [side], **flags)
            else:
                host = self.host([side], **flags, **host_flags)
        self.finish()

        live = [(turn["commands"], turn["state"]) for turn in host.events("turn")]
        for machine in machines:
            for file in files:
                for start in (0, 1000):
                    replay = self.start("replay", file, inside=machine, **{"from": start})
                    self.wait_for_exits()
                    turns = [(turn["commands"], turn["state"]) for turn in replay.events("turn")]
                    self.assertEqual(turns, live[start:], (machine, file))
                    self.assertEqual(replay.events("desync"), [])

    def test_hosted_by_the_native_peer(self):
        self.play_and_replay(0)

    def test_hosted_on_aarch64(self):
        self.play_and_replay(1, mode="clock", turn_ms=2)

    def test_hosted_on_s390x(self):
        self.play_and_replay(2)


if __name__ == "__main__":
    main()
