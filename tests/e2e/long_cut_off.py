#!/usr/bin/env python3
"""A peer that is cut off, and was not told to go on, gives up."""

import time

from harness import MatchTest, main


class CutOff(MatchTest):
    def test_it_fails_after_30_seconds(self):
        self.use_chains([128, 129])
        host = self.host([128], silence_ms=1000)
        survivor = self.join(host, [129], gate_at=40)
        self.wait_for_turn(30, host, survivor)
        killed = time.monotonic()
        host.kill()
        survivor.gate.open()
        self.expect_failure(survivor, "cut off .* 30 s")
        self.assertGreaterEqual(time.monotonic() - killed, 30)


if __name__ == "__main__":
    main()
