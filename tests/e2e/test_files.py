#!/usr/bin/env python3
"""Recording, replaying, seeking and resuming."""

import traces
from harness import MatchTest, main


def turns_of(peer):
    return [(turn["turn"], turn["commands"], turn["state"]) for turn in peer.events("turn")]


class Files(MatchTest):
    def record(self, turns_long=150, **host_flags):
        self.use_chains([128, 129], turns=turns_long, per_turn=2)
        self.file = self.folder / "match.replay"
        host = self.host([128], ahead=3, **host_flags)
        guest = self.join(host, [129], ahead=3, record=self.file)
        self.wait_for_exits()
        return host, guest

    def replay(self, **flags):
        replay = self.start("replay", self.file, **flags)
        self.wait_for_exits()
        self.assert_ended("finished", replay)
        return replay

    def test_a_replay_gives_the_live_turns_and_hashes(self):
        host, _ = self.record(mode="clock", turn_ms=2)
        self.assertEqual(turns_of(self.replay()), turns_of(host))
        self.finish()

    def test_from_starts_at_the_last_snapshot(self):
        host, _ = self.record(turns_long=1100)
        last = host.turn() // 1000 * 1000
        for wanted, first in [(0, 0), (999, 0), (1000, 1000), (1099, 1000), (10**6, last)]:
            replay = self.replay(**{"from": wanted})
            self.assertEqual([event["next_turn"] for event in replay.events("snapshot")], [first])
            self.assertEqual(turns_of(replay), turns_of(host)[first:])
        self.finish()

    def test_a_replay_finds_nondeterminism(self):
        self.record()
        desyncs = self.replay(corrupt_at=17).events("desync")
        self.assertEqual(
            [(event["turn"], event["section"]) for event in desyncs], [(17, "objects")]
        )

    def stop_and_resume(self, **host_flags):
        first_host, first_guest = self.record(turns=60, **host_flags)
        self.assert_ended("stopped", first_host, first_guest)
        self.assertEqual((first_host.turn(), first_guest.turn(), self.replay().turn()), (59,) * 3)
        self.peers.pop()  # The replay has finished where the match has not.

        host = self.host([129], resume=self.file)
        guest = self.join(host, [128])
        self.finish()
        self.assert_ended("finished", host, guest)
        for peer in (host, guest):
            self.assertEqual([event["next_turn"] for event in peer.events("snapshot")], [60])

    def test_a_stopped_match_resumes_with_the_sides_swapped(self):
        self.stop_and_resume(slice_ms=150)

    def test_it_resumes_in_clock_mode(self):
        self.stop_and_resume(mode="clock", turn_ms=2.5)

    def test_a_resumed_match_stops_and_resumes_again(self):
        self.record(turns=40)
        second = self.folder / "second.replay"
        self.join(self.host([129], resume=self.file, turns=90, record=second), [128])
        self.wait_for_exits()
        self.assertEqual(self.peers[-1].turn(), 89)
        self.host([128, 129], resume=second)
        self.finish()

    def test_the_recording_of_a_killed_peer_resumes(self):
        self.use_chains([128, 129])
        self.file = self.folder / "match.replay"
        host = self.host([128], record=self.file, snapshot_turns=25)
        guest = self.join(host, [129], gate_at=80)
        self.wait_for_turn(80, host)
        guest.kill()
        host.kill()
        replay = self.replay()
        self.assertGreaterEqual(replay.turn(), 49)
        self.assertEqual(turns_of(replay), turns_of(host)[: replay.turn() + 1])

        resumed = self.host([128, 129], resume=self.file)
        self.wait_for_exits()
        self.assert_ended("finished", resumed)
        ran = {c["line"] for peer in (replay, resumed) for t in turns_of(peer) for c in t[1]}
        self.assertEqual(ran, traces.read(self.trace).keys())

    def test_files_that_do_not_fit_are_refused(self):
        self.record(turns=60)
        resume = {"port": 0, "resume": self.file}
        self.expect_failure(self.start("host", turns=60, **resume), "from turn 60", status=2)
        self.expect_failure(self.start("host", slice_ms=9, **resume), "200 ms", status=2)
        self.expect_failure(self.start("host", mode="clock", **resume), "wait mode", status=2)
        self.expect_failure(self.start("replay", self.trace), "trace.tsv")
        self.expect_failure(self.start("replay", self.folder / "missing"), "missing")
        self.use_chains([128, 129], seed=2)
        self.expect_failure(self.start("replay", self.file), "same --trace")
        self.expect_failure(self.start("host", **resume), "same --trace")

    def test_a_full_disk_under_the_recording_does_not_stop_the_match(self):
        self.use_chains([128, 129], turns=80)
        host = self.host([128], snapshot_turns=25)
        small_files = ["prlimit", "--fsize=1000"]
        guest = self.join(host, [129], record=self.folder / "r", inside=small_files, gate_at=0)
        self.finish()
        self.assertRegex(guest.err.read_text(), "File too large")


if __name__ == "__main__":
    main()
