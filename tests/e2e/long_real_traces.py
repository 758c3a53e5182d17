#!/usr/bin/env python3
"""Each recorded match in ../shared/traces, in both modes, with and without --ahead."""

from itertools import product

from harness import MatchTest, main


class RealTraces(MatchTest):
    def play_every_way(self, name, processes, objects):
        self.use_shared_trace(name)
        for (mode, turn_ms), ahead in product([("wait", 0), ("clock", 1)], [0, 3]):
            with self.subTest(mode=mode, ahead=ahead):
                verdict = self.play(processes, ahead, mode=mode, turn_ms=turn_ms)
                self.assertEqual(verdict.objects, objects)

    def test_rts_8p(self):
        self.play_every_way("rts-8p", 4, objects=1695)

    def test_rts_2p(self):
        self.play_every_way("rts-2p", 2, objects=744)

    def test_shooter_4p(self):
        self.play_every_way("shooter-4p", 4, objects=0)


if __name__ == "__main__":
    main()
