"""Whole programs: the example, the one on the page, and loading the native library."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import PATIENCE_S, Program, expect_one_match

# A busy machine must not look like a crash.
EXAMPLE = ["love", "demo/love", "--headless", "--bind", "127.0.0.1", "--silence", "2000"]
SERVICE = os.environ["RENDEZVOUS"]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, **options)


class Games(unittest.TestCase):
    def test_the_example_joins_late_by_code_and_outlives_its_host(self):
        host = Program(self, [*EXAMPLE, "--rendezvous", SERVICE])
        code = host.expect(r"invite code (.*)")[1]
        host.expect(r"turn ([2-9]\d\d|180|\d{4,}): 1 playing.*")  # It has given a snapshot.
        guest = Program(self, [*EXAMPLE, "--rendezvous", SERVICE, "--join", code, "--delay", "60"])
        expect_one_match(host, guest)
        host.kill()
        guest.expect("This machine now coordinates the match.")
        guest.expect(r"turn \d+: 1 playing.*")

    def test_the_example_names_what_is_wrong(self):
        for flags, status, text in (
            (["--port", "many"], 2, '"--port" needs a valid value'),
            (["--fly"], 2, '"--fly" is not a flag'),
            (["--join", "127.0.0.1:99999"], 1, "ended: "),
        ):
            result = run(*EXAMPLE, *flags)
            self.assertEqual(result.returncode, status)
            self.assertIn(text, result.stdout + result.stderr)

    def test_the_program_on_the_page_plays(self):
        command = ["love", "tests/bindings/lua/page"]
        host = Program(self, command)
        guest = Program(self, [*command, host.expect(r"Invite code: (.*)")[1]])
        for peer in host, guest:
            peer.expect(r"circle [5-9]\d\d 200")  # The guest's dot has moved.


class Loading(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))

    def load(self, library):
        environment = {**os.environ, "LOCKSTEP_LIBRARY": str(library)}
        return run("luajit", "-e", "require('lockstep')", env=environment)

    def test_only_the_same_major_version_and_no_older_is_taken(self):
        own = run("luajit", "-e", "io.write(require('lockstep').VERSION)").stdout
        major, library = int(own.split(".")[0]), self.folder / "other.so"
        for version, is_taken in ("1.0.9", 0), (f"{major + 1}.99.0", 0), (f"{major}.100.0", 1):
            source = f'const char *lstep_version(void) {{ return "{version}"; }}'
            run("clang", "-shared", "-xc", "-", "-o", library, input=source, check=True)
            result = self.load(library)
            if is_taken:
                self.assertEqual(result.returncode, 0, result.stderr)
            else:
                self.assertIn(f"is version {version}, and this binding needs {own}", result.stderr)

    def test_a_missing_library_is_named(self):
        message = self.load(self.folder / "gone.so").stderr
        self.assertRegex(message, r"cannot load liblockstep.so.*\n.*gone.so")

    def test_a_copy_loads_with_no_init_in_the_path(self):
        shutil.copytree("lib/bindings/lua", self.folder / "lib")
        environment = {**os.environ, "LUA_PATH": "./?.lua"}
        for name, folder in ("lockstep", self.folder / "lib"), ("lib.lockstep", self.folder):
            program = f"assert(require('{name}').open({{ offline = true }}):host())"
            result = run("luajit", "-e", program, cwd=folder, env=environment)
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_the_folder_works_anywhere_in_a_game(self):
        shutil.copytree("lib/bindings/lua/lockstep", self.folder / "vendor/net")
        for name in "vendor.net", "vendor/net", "vendor.net.init":
            program = f"assert(require('{name}').open({{ offline = true }}):host())"
            environment = {**os.environ, "LUA_PATH": "./?.lua;./?/init.lua"}
            result = run("luajit", "-e", program, cwd=self.folder, env=environment)
            self.assertEqual(result.returncode, 0, result.stderr)


if __name__ == "__main__":
    unittest.main()
