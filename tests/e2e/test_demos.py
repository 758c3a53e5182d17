#!/usr/bin/env python3
"""demo/minimal, demo/run, and what lockstep-peer shows on a terminal."""

import contextlib
import os
import pty
import re
import subprocess

from harness import BIN, PATIENCE_S, ROOT, MatchTest, command_line, main


class Demos(MatchTest):
    def test_minimal_uses_a_provisional_id_and_swaps_it(self):
        output = subprocess.check_output(BIN / "lockstep-minimal", text=True, timeout=PATIENCE_S)
        built = dict(re.findall(r"(\d+) builds silo (\d+)", output))
        swapped = dict(re.findall(r"(\d+) now knows its silo as (\d+)", output))
        self.assertEqual([int(silo) >> 52 for silo in built.values()], [1, 1])
        self.assertEqual(sorted(swapped.values()), ["1", "2"])
        self.assertCountEqual(
            re.findall(r"(\d+) sees (\d+) aim silo (\d+)", output),
            [(viewer, *aim) for viewer in built for aim in swapped.items()],
        )

    def run_demo(self, *arguments, peer=f'exec "{BIN}/lockstep-peer" "$@"'):
        """Runs demo/run on the program that is already built, with nothing to install or make."""
        scripts = {"lockstep-peer": peer, "cmake": "", "dpkg-query": "echo installed"}
        (self.folder / "bin").mkdir(exist_ok=True)
        for name, text in scripts.items():
            (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{text}\n")
            (self.folder / "bin" / name).chmod(0o755)
        path = f"{self.folder}/bin:{os.environ['PATH']}"
        return subprocess.run(
            [ROOT / "demo/run", *arguments],
            cwd=self.folder,
            env={**os.environ, "LOCKSTEP_BUILD": str(self.folder), "PATH": path},
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            check=False,
        )

    def test_run_plays_the_built_in_match(self):
        result = self.run_demo()
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"swaps provisional ID \d{16} for global ID 1\n")
        self.assertRegex(result.stdout, r"\nOK: all 4 peers agree on \d+ turns.*\n\Z")

    def test_run_takes_a_trace(self):
        for sides, peers in (([200], 2), (range(130, 137), 4)):
            self.use_chains(sides, turns=10)
            result = self.run_demo(self.trace.name)
            self.assertRegex(result.stdout, f"OK: all {peers} peers agree on .* 40 commands")

    def test_run_notices_peers_that_differ(self):
        self.use_chains([128, 129], turns=10)
        spoil_log = f"""sed -i '/"turn":3,/s/"state":"/&0/' "{self.folder}/logs/peer1.jsonl" """
        peer = f'"{BIN}/lockstep-peer" "$@" && if [ "$1" = join ]; then {spoil_log}; fi'
        result = self.run_demo(self.trace, peer=peer)
        self.assertEqual(result.returncode, 1)
        self.assertIn("FAILED: peers 0 and 1", result.stdout)

    def test_run_names_a_bad_trace(self):
        self.use_chains([128, 512])
        for trace, cause in ((self.trace, 'line 3: player "512"'), ("absent.tsv", "absent.tsv")):
            result = self.run_demo(trace)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)

    def test_a_terminal_gets_a_status_line_and_a_file_does_not(self):
        self.use_chains([128, 129], turns=30)
        host = self.host([128], turn_ms=20)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        line = command_line(["join", f"127.0.0.1:{host.port()}"], {"sides": [129]})
        with subprocess.Popen([*line, "--trace", self.trace], stdout=terminal, stderr=terminal):
            os.close(terminal)
            shown = b""
            with contextlib.suppress(OSError):  # This is how a terminal says that it has closed.
                while more := os.read(screen, 4096):
                    shown += more
        self.assertRegex(shown, rb"\r *\d+%  turn \d+, \d+ objects, ping ")
        self.assertIn(b"\r\x1b[Kfinished: ", shown)
        self.wait_for_exits()
        self.assertEqual(host.err.read_text(), "")


if __name__ == "__main__":
    main()
