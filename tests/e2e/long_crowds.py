#!/usr/bin/env python3
"""Many processes, and many generated traces."""

import random

from harness import MatchTest, main


class Crowds(MatchTest):
    def test_128_processes_in_wait_mode(self):
        self.use_chains(range(128, 256), turns=50, per_turn=40)
        self.play(128, ahead=2)

    def test_128_processes_in_clock_mode(self):
        self.use_chains(range(128, 256), turns=50, per_turn=20)
        self.play(128, mode="clock", turn_ms=50)

    def test_seeded_chains(self):
        for seed in range(40):
            dice = random.Random(seed)
            sides = dice.sample(range(128, 256), dice.randint(2, 12))
            mode, turn_ms = dice.choice([("wait", 0), ("clock", 1)])
            with self.subTest(seed=seed):
                self.use_chains(sides, turns=100, seed=seed, per_turn=dice.randint(1, 40))
                processes = dice.randint(2, min(len(sides), 6))
                self.play(processes, dice.choice([0, 1, 8, 200]), mode=mode, turn_ms=turn_ms)


if __name__ == "__main__":
    main()
