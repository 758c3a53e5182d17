"""Runs the lockstep-peer that --peer names, for tests that need no match."""

import argparse
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


class ProgramTest(unittest.TestCase):
    program = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_peer(self, *arguments):
        line = [self.program, *arguments]
        options = {"capture_output": True, "text": True, "errors": "replace", "timeout": 120}
        return subprocess.run(line, cwd=self.folder, check=False, **options)

    def assert_refused(self, arguments, cause):
        result = self.run_peer(*arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        self.assertIn(cause, result.stderr)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--peer", type=Path, required=True)
    known, rest = parser.parse_known_args()
    ProgramTest.program = known.peer.resolve()
    unittest.main(argv=[sys.argv[0], *rest])
