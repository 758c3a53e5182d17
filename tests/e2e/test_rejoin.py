#!/usr/bin/env python3
"""Peers that come late, come back, or need their world mended."""

import signal

from harness import MatchTest, main


class Rejoin(MatchTest):
    def seat(self, middle_flags, **host_flags):
        """Three peers, of which the last one's gate holds the match a little after turn 60."""
        self.use_chains([128, 129, 130, 131], turns=200)
        host = self.host([128], **host_flags)
        middle = self.join(host, [129, 130], **middle_flags)
        gated = self.join(host, [131], gate_at=60)
        self.wait_for_turn(55, *self.peers)
        return host, middle, gated

    def wait_until_loaded(self, peer):
        self.wait_until(lambda: peer.events("snapshot"), f"{peer.name}'s snapshot")

    def restart_with_identity(self, **host_flags):
        flags = {"identity": self.folder / "key", "ahead": 3}
        host, victim, _ = self.seat(flags, silence_ms=3000, **host_flags)
        victim.kill()
        again = self.join(host, victim.sides, **flags)
        self.wait_until_loaded(again)
        self.finish()
        self.assert_ended("finished", again)
        self.assertTrue(again.events("submit"))
        self.assertEqual(flags["identity"].stat().st_mode & 0o077, 0)
        return again

    def test_a_killed_peer_returns_with_its_identity(self):
        again = self.restart_with_identity(snapshot_turns=25)
        self.assertGreaterEqual(again.events("snapshot")[0]["next_turn"], 25)

    def test_it_returns_before_the_first_periodic_snapshot(self):
        self.restart_with_identity()

    def test_it_returns_in_clock_mode(self):
        self.use_chains([128, 129, 130], turns=200)
        flags = {"identity": self.folder / "key"}
        host = self.host([128], mode="clock", turn_ms=5, silence_ms=2000, snapshot_turns=25)
        victim = self.join(host, [129], gate_at=60, **flags)
        self.join(host, [130])
        self.wait_for_turn(55, *self.peers)
        victim.kill()
        again = self.join(host, [129], **flags)
        self.finish()
        self.assertTrue(again.events("submit"))

    def test_it_gives_up_the_sides_that_it_no_longer_plays(self):
        key = self.folder / "key"
        host, victim, _ = self.seat({"identity": key}, silence_ms=3000, snapshot_turns=25)
        victim.kill()
        again = self.join(host, [129], identity=key)
        self.finish(gone=[130])
        self.assert_ended("finished", host, again)

    def test_a_live_peer_is_replaced_only_on_request(self):
        key = self.folder / "key"
        host, first, _ = self.seat({"identity": key}, snapshot_turns=25)
        self.expect_failure(self.join(host, first.sides, identity=key), "--take-over")
        first.expected_status = 1
        second = self.join(host, first.sides, identity=key, take_over=None)
        self.finish()
        self.assert_ended("finished", host, second)

    def test_a_duels_crashed_host_rejoins_the_survivor(self):
        self.use_chains([128, 129], turns=200)
        key = self.folder / "key"
        host = self.host([128], identity=key, silence_ms=1000, snapshot_turns=25)
        survivor = self.join(host, [129], gate_at=60)
        self.wait_for_turn(55, host, survivor)
        host.kill()
        again = self.join(survivor, [128], identity=key)
        self.finish()
        self.assert_ended("finished", survivor, again)
        self.assertTrue(again.events("submit"))

    def test_a_killed_host_returns_through_another_peer(self):
        key = self.folder / "key"
        host, middle, _ = self.seat({}, identity=key, silence_ms=1000, snapshot_turns=25)
        host.kill()
        again = self.join(middle, [128], identity=key)
        self.finish()
        self.assertTrue(again.events("submit"))

    def test_a_late_observer(self):
        _, middle, _ = self.seat({}, snapshot_turns=25)
        observer = self.join(middle)
        self.wait_until_loaded(observer)
        self.finish()
        self.assert_ended("finished", observer)
        self.assertGreaterEqual(observer.events("turn")[0]["turn"], 25)

    def test_a_newcomer_takes_over_a_side_that_was_left(self):
        self.use_chains([128, 129, 130], turns=300, across_sides=False)
        host = self.host([128], snapshot_turns=25)
        leaver = self.join(host, [129])
        gated = self.join(host, [130], gate_at=60)
        self.wait_for_turn(55, *self.peers)
        leaver.process.send_signal(signal.SIGINT)
        self.wait_until(leaver.exited, "the leave")
        gated.gate.turn = host.turn() + 20
        self.wait_for_turn(gated.gate.turn, host)

        newcomer = self.join(host, [129])
        self.wait_until_loaded(newcomer)
        self.wait_for_turn(gated.gate.turn, newcomer)
        self.finish()
        self.assertTrue(newcomer.events("submit"))

    def repair(self, culprit_side, **host_flags):
        self.use_chains([128, 129, 130], turns=200)
        flags = {side: {} for side in (128, 129, 130)} | {culprit_side: {"corrupt_at": 41}}
        host = self.host([128], **flags[128], **host_flags)
        self.join(host, [129], ahead=2, **flags[129])
        self.join(host, [130], gate_at=100)
        culprit = self.peers[culprit_side - 128]
        self.wait_until_loaded(culprit)
        self.finish(resets=True)

        self.assert_ended("finished", *self.peers)
        for peer in self.peers:
            named = [(e["turn"], e["players"], e["section"]) for e in peer.events("desync")]
            self.assertEqual(named, [(41, [culprit_side], "objects")], peer.name)
            voided = [event["void_from"] for event in peer.events("snapshot")]
            self.assertEqual(voided, [41] if peer is culprit else [], peer.name)

    def test_a_corrupt_follower_is_named_and_repaired(self):
        self.repair(129)

    def test_a_corrupt_coordinator_is_outvoted_and_repaired(self):
        self.repair(128, snapshot_turns=25)


if __name__ == "__main__":
    main()
