#!/usr/bin/env python3
"""Seeded runs of crashes, restarts, freezes, desyncs and late observers, one after another."""

import os
import random
import signal
import time

from harness import MatchTest, main

SEEDS = range(*map(int, os.environ.get("LOCKSTEP_SEEDS", "0,12").split(",")))
TURNS = 600


class Chaos(MatchTest):
    def flags_for(self, side):
        loss = self.dice.choice([0, 0, 5])
        ahead = self.dice.choice([0, 2, 20])
        return {"identity": self.folder / f"key{side}", "ahead": ahead, "loss_percent": loss}

    def restart(self, victim, **flags):
        victim.kill()
        again = self.join(self.gated, victim.sides, **self.flags_for(victim.sides[0]), **flags)
        self.victims[self.victims.index(victim)] = again
        self.wait_until(lambda: again.events("start"), f"{again.name} to return")

    def restart_corrupt(self, victim):
        self.restart(victim, corrupt_at=self.gated.gate.turn + 30)

    def freeze(self, victim):
        victim.process.send_signal(signal.SIGSTOP)
        self.gated.gate.turn += 20
        thaw = time.monotonic() + self.dice.uniform(0.2, 2)
        self.wait_until(lambda: time.monotonic() > thaw, "the thaw")
        victim.process.send_signal(signal.SIGCONT)

    def observe(self, through):
        observer = self.join(through)
        self.wait_until(lambda: observer.events("start"), f"{observer.name} to come in")

    def run_seed(self, seed):
        self.dice = random.Random(seed)
        sides = list(range(128, 128 + self.dice.randint(5, 7)))
        self.use_chains(sides, turns=TURNS, seed=seed, per_turn=self.dice.randint(1, 2))
        rules = self.dice.choice([{"mode": "wait"}, {"mode": "clock", "turn_ms": 10}])
        rules |= {"silence_ms": 500, "snapshot_turns": self.dice.choice([20, 1000])}
        host = self.host(sides[:1], **rules, **self.flags_for(sides[0]))
        self.victims = [host, *(self.join(host, [s], **self.flags_for(s)) for s in sides[1:-1])]
        self.gated = self.join(host, sides[-1:], gate_at=0)
        for _ in range(4):
            self.gated.gate.turn += 80
            self.wait_for_turn(self.gated.gate.turn, self.gated, *self.victims)
            faults = [self.restart, self.restart_corrupt, self.freeze, self.observe]
            self.dice.choice(faults)(self.dice.choice(self.victims))
        self.finish(resets=True)
        self.assert_ended("finished", self.gated, *self.victims)

    def test_faults(self):
        for seed in SEEDS:
            self.forget_peers()
            with self.subTest(seed=seed):
                self.run_seed(seed)


if __name__ == "__main__":
    main()
