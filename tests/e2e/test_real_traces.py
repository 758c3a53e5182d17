#!/usr/bin/env python3
"""The recorded matches in ../shared/traces, once each. long_real_traces.py has every setting."""

from harness import MatchTest, main


class RealTraces(MatchTest):
    def test_rts_8p(self):
        self.use_shared_trace("rts-8p")
        self.assertEqual(self.play(4, ahead=3, slice_ms=1000).objects, 1695)

    def test_rts_2p(self):
        self.use_shared_trace("rts-2p")
        self.assertEqual(self.play(2, mode="clock", slice_ms=2000, turn_ms=2).objects, 744)

    def test_shooter_4p(self):
        self.use_shared_trace("shooter-4p")
        self.assertEqual(self.play(4).commands, 20_816)


if __name__ == "__main__":
    main()
