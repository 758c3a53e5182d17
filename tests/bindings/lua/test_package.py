"""The package, used by the commands on its own page. `package` starts it."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import PATIENCE_S, Program, expect_one_match

(ARCHIVE,) = Path(os.environ["ARCHIVES"]).glob("lockstep-lua-*.zip")


class Package(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp(prefix="lockstep for lua "))
        self.addCleanup(shutil.rmtree, self.home)
        subprocess.run(["unzip", "-q", ARCHIVE, "-d", self.home], check=True)
        self.top = self.home / ARCHIVE.stem
        self.options = {"cwd": self.top, "env": {**os.environ, "HOME": str(self.home)}}

    def commands(self, heading):
        page = (self.top / "docs/lua.md").read_text()
        block = re.search(rf"^#+ {heading}\n.*?```sh\n(.*?)```", page, re.DOTALL | re.MULTILINE)
        return [line.partition(" #")[0] for line in block[1].splitlines()]

    def shell(self, *lines):
        command = ["bash", "-ec", "\n".join(lines)]
        return subprocess.check_output(command, text=True, timeout=PATIENCE_S, **self.options)

    def start(self, line):
        command = f"exec {line} --headless --silence 10000"
        return Program(self, ["bash", "-c", command], **self.options)

    def test_the_example_runs(self):
        copy, hosting, joining = self.commands("Run the example")
        self.shell(copy)
        host = self.start(hosting)
        host.expect("hosting on port 7777")
        expect_one_match(host, self.start(joining))

    def test_a_packed_game_and_a_fused_one_find_the_library(self):
        self.shell(self.commands("Run the example")[0], *self.commands("Ship your game"))
        self.shell("rm -r example lockstep lockstep.lua")
        self.start("love dist/game.love").expect(r"turn 60: .*")
        self.shell('cat "$(command -v love)" dist/game.love >dist/game', "chmod +x dist/game")
        self.start("dist/game").expect(r"turn 60: .*")

    def test_a_copy_beside_a_script_loads_in_plain_luajit(self):
        copy = self.commands("Run the example")[0]
        program = "assert(require('lockstep').open({ offline = true }):host()) print('hosting')"
        self.assertEqual(self.shell(copy, "cd example", f'luajit -e "{program}"'), "hosting\n")

    def test_the_rock_installs(self):
        install, set_path, load = self.commands("Install with LuaRocks")
        output = self.shell(install, set_path, "cd", load)  # Away from the unpacked copy.
        self.assertEqual(output.split()[-1], ARCHIVE.stem.rpartition("-")[2])

    def test_it_has_the_windows_library_and_the_notices(self):
        folder = self.top / "lockstep"
        self.assertEqual((folder / "native/windows-x64/lockstep.dll").read_bytes()[:2], b"MZ")
        self.assertTrue(any(folder.glob("licenses/*enet*")))


if __name__ == "__main__":
    unittest.main()
