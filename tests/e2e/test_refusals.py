#!/usr/bin/env python3
"""Peers that cannot get in. Each is told why, and the match is none the worse."""

import socket

import traces
from harness import MatchTest, main


class Refusals(MatchTest):
    def setUp(self):
        super().setUp()
        self.use_chains([128, 129, 130])

    def silent_port(self):
        holder = socket.socket(type=socket.SOCK_DGRAM)
        self.addCleanup(holder.close)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def test_passwords(self):
        host = self.host([128], password="open sesame")
        self.expect_failure(self.join(host, [129], password="open barley"), "password")
        self.expect_failure(self.join(host, [129]), "password")
        self.join(host, [129, 130], password="open sesame")
        self.finish()

    def test_a_busy_port_leaves_the_log_alone(self):
        port, log = self.silent_port(), self.folder / "old.jsonl"
        log.write_text("kept")
        self.expect_failure(self.start("host", port=port, log=log), str(port))
        self.assertEqual(log.read_text(), "kept")

    def test_nobody_answers(self):
        address = f"127.0.0.1:{self.silent_port()}"
        self.expect_failure(self.start("join", address, join_ms=300), address)

    def test_a_side_that_is_taken(self):
        host = self.host([129], status=None)
        self.wait_until(lambda: "for sides 128, 130" in host.err.read_text(), "the host's claim")
        self.expect_failure(self.join(host, [128, 129]), "129")
        guest = self.join(host, [128, 130], gate_at=20)
        self.wait_for_turn(10, guest)
        self.expect_failure(self.join(host, [130]), "130")
        self.finish()

    def test_another_trace(self):
        other = self.folder / "other.tsv"
        traces.write(other, traces.chains(2, [128, 129, 130], turns=10))
        host = self.host([128])
        self.expect_failure(self.join(host, [129], trace=other), "same --trace")
        self.join(host, [129, 130])
        self.finish()

    def test_a_peer_whose_log_is_full_leaves(self):
        host = self.host([128, 129])
        self.expect_failure(self.join(host, [130], log="/dev/full"), "log /dev/full: No space")
        self.finish(gone=[130])

    def test_files_that_cannot_be_used(self):
        for flag in ("log", "record", "identity"):
            peer = self.start("host", port=0, **{flag: self.folder / "nowhere" / flag})
            self.expect_failure(peer, f"nowhere/{flag}")
        key = self.folder / "key"
        key.write_text("not a key")
        self.expect_failure(self.start("host", port=0, identity=key), str(key))
        self.assertEqual(key.read_text(), "not a key")


if __name__ == "__main__":
    main()
