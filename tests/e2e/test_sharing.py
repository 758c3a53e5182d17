#!/usr/bin/env python3
"""Joiners that have no trace, and fetch the host's."""

import hashlib

from harness import MatchTest, main


class Sharing(MatchTest):
    def fetch(self, host, sides, folder, **flags):
        trace, self.trace = self.trace, None
        peer = self.join(host, sides, shared_traces=self.folder / folder, **flags)
        self.trace = trace
        return peer

    def test_guests_fetch_the_trace_and_keep_it_under_its_hash(self):
        self.use_chains([128, 129, 130])
        right = self.trace.read_bytes()
        name = hashlib.blake2b(right, digest_size=32).hexdigest() + ".tsv"
        (self.folder / "damaged").mkdir()
        (self.folder / "damaged" / name).write_bytes(right[::-1])
        host = self.host([128], shared_traces=self.folder / "host")
        self.expect_failure(self.join(host, [129]), "--shared-traces")
        self.fetch(host, [129], "empty")
        guest = self.fetch(host, [130], "damaged", gate_at=20)
        self.wait_for_turn(10, guest)
        self.wait_for_turn(5, self.fetch(host, [], "late"))
        self.finish()
        for folder in ("empty", "damaged", "late"):
            self.assertEqual((self.folder / folder / name).read_bytes(), right)


if __name__ == "__main__":
    main()
