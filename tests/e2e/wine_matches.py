#!/usr/bin/env python3
"""Windows peers, under Wine, in one match with Linux peers."""

import signal
import subprocess

import traces
from harness import PATIENCE_S, SHARED, main, program
from windows import WineTest


def turns_of(peer):
    return [(turn["turn"], turn["commands"], turn["state"]) for turn in peer.events("turn")]


def output_of(name, *arguments, windows):
    line = [*program(name, windows), *arguments]
    return subprocess.run(line, capture_output=True, timeout=PATIENCE_S, check=False)


class Mixed(WineTest):
    def use_long_trace(self):
        """Gives its sides."""
        recorded = SHARED / "traces/rts-8p.tsv"
        self.trace = self.files / "трасса.tsv"
        if recorded.exists():
            self.trace.write_bytes(recorded.read_bytes())
        else:
            print(f"there is no {recorded}; playing a generated trace")
            traces.write(self.trace, traces.chains(1, range(128, 136), turns=1500))
        return sorted({line.player for line in traces.read(self.trace).values()})

    def own_files(self, name):
        return {"record": self.files / f"{name}.replay", "identity": self.files / f"{name}.key"}

    def test_four_peers_outlive_their_windows_host_and_replay_each_other(self):
        sides = self.use_long_trace()
        rules = {"slice_ms": 1000, "silence_ms": 2000, "absence_ms": 4000, "snapshot_turns": 50}
        flags = [{"ahead": 3, "password": "пароль", **self.own_files(name)} for name in "ÅЖ日ñ"]
        host = self.host(sides[0::4], windows=True, **rules, **flags[0])
        survivors = [
            self.join(host, sides[1::4], windows=True, **flags[1]),
            self.join(host, sides[2::4], **flags[2]),
            self.join(host, sides[3::4], gate_at=100, **flags[3]),
        ]
        self.wait_for_turn(90, *self.peers)
        host.kill()
        self.finish(gone=host.sides)
        self.assert_ended("finished", *survivors)
        self.assertEqual(sum(peer.leads() for peer in survivors), 1)
        played = turns_of(survivors[0])
        self.assertGreater(len(played), host.turn() + 100)

        self.forget_peers()
        recordings = [each["record"] for each in flags]
        # Each system replays the other's two.
        replays = [self.start("replay", file, windows=n >= 2) for n, file in enumerate(recordings)]
        self.wait_for_exits()
        for replay in replays[1:]:
            self.assertEqual(turns_of(replay), played, replay.name)
        until_the_kill = turns_of(replays[0])
        self.assertTrue(until_the_kill)
        self.assertEqual(until_the_kill, played[: len(until_the_kill)])
        self.assertFalse([replay.name for replay in replays if replay.events("desync")])

        for words in (["dump"], ["info"], ["verify"], ["diff", recordings[2]]):
            linux, windows = (
                output_of("lockstep-log", *words, recordings[1], windows=on) for on in (False, True)
            )
            self.assertEqual((windows.returncode, windows.stdout), (0, linux.stdout), words)

    def test_a_windows_peer_returns_with_its_identity_and_leaves_on_ctrl_c(self):
        self.use_chains([128, 129, 130], turns=200)
        key = self.files / "ключ"
        host = self.host([128], snapshot_turns=25, silence_ms=2000)
        victim = self.join(host, [129], windows=True, identity=key)
        gated = self.join(host, [130], gate_at=60)
        self.wait_for_turn(55, *self.peers)
        victim.kill()
        # Wine keeps a file's access list as its mode, and gives the group what the user has.
        self.assertEqual(key.stat().st_mode & 0o007, 0)
        key.chmod(0o644)
        again = self.join(host, [129], windows=True, identity=key)
        self.wait_until(lambda: again.events("snapshot"), "the snapshot")
        gated.gate.turn = 90
        self.wait_for_turn(85, again)
        again.process.send_signal(signal.SIGINT)
        self.wait_until(again.exited, "the leave")
        # With seats kept for ten minutes, only a clean leave lets the others finish.
        self.finish(gone=[129])
        self.assert_ended("left", again)
        self.assertEqual(key.stat().st_mode & 0o007, 0)


class Alone(WineTest):
    def test_output_is_the_same_bytes_as_on_linux(self):
        missing = self.files / "нет.tsv"
        for name, *words in (
            ("lockstep-peer", "trace", "--seed", "7"),
            ("lockstep-peer", "trace", "--trace", missing),
            ("lockstep-peer", "--help"),
            ("lockstep-log", "--größe"),
        ):
            linux, windows = (output_of(name, *words, windows=on) for on in (False, True))
            self.assertEqual(
                (windows.returncode, windows.stdout, windows.stderr),
                (linux.returncode, linux.stdout, linux.stderr),
            )

    def test_a_log_at_a_path_in_any_script_has_plain_line_ends(self):
        log = self.files / "記録.jsonl"
        self.host([128, 129, 130, 131], windows=True, log=log, turns=5)
        self.wait_for_exits()
        self.assertRegex(log.read_bytes(), rb'\A[^\r]*"why":"stopped"[^\r]*}\n\Z')

    def test_an_output_never_overwrites_an_input(self):
        self.use_chains([128])
        other_spelling = self.files / ".." / self.trace.name.upper()
        peer = self.start("host", windows=True, port=0, log=other_spelling)
        self.expect_failure(peer, "would overwrite", status=2)

    def test_minimal(self):
        result = output_of("lockstep-minimal", windows=True)
        self.assertEqual((result.returncode, result.stdout.count(b" aim silo ")), (0, 4))


if __name__ == "__main__":
    main()
