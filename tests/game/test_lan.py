"""Machines on a private bridge find each other with no address typed.

Each machine is a network namespace of the test's own, with no way out, so broadcasts stay inside.
"""

import shutil
import subprocess

from desktop import WindowTest
from harness import main, skip

UNSHARE = ["unshare", "--map-root-user", "--net"]
MENU_JOIN = (260, 453)
FIRST_MATCH = (988, 204)
READY = (918, 662)


class Lan(WindowTest):
    def setUp(self):
        super().setUp()
        _, self.hub = self.make_namespace(UNSHARE)
        self.ip(self.hub, "link add lan up type bridge")
        self.machines = 0

    def make_namespace(self, unshare):
        """Gives the ID of a process that keeps it alive, and the command that enters it."""
        keeper = subprocess.Popen(
            [*unshare, "sh", "-c", "echo made; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.addCleanup(keeper.communicate)
        self.assertEqual(keeper.stdout.readline(), b"made\n")
        return keeper.pid, [
            "nsenter",
            f"--target={keeper.pid}",
            "--user",
            "--net",
            "--preserve-credentials",
        ]

    def ip(self, inside, *commands):
        subprocess.run(
            [*inside, "ip", "-batch", "-"], input="\n".join(commands) + "\n", text=True, check=True
        )

    def add_machine(self):
        self.machines += 1
        pid, inside = self.make_namespace([*self.hub, "unshare", "--net"])
        self.ip(
            self.hub, f"link add port{self.machines} up master lan type veth peer eth0 netns {pid}"
        )
        self.ip(
            inside,
            f"address add 10.77.0.{self.machines}/24 broadcast + dev eth0",
            "link set eth0 up",
            "link set lo up",
        )
        return inside

    def autoplay(self, *arguments):
        return self.start("--autoplay", *arguments, prefix=self.add_machine())

    def test_three_machines_play_with_no_address(self):
        host = self.autoplay("--host", "--players", 3, "--seed", 3, "--turns", 6)
        host.expect("^joined")
        guests = [self.autoplay("--turns", 6, "--join") for _ in range(2)]
        result = host.result()
        self.assertEqual(result[0], 6)
        self.assertEqual([guest.result() for guest in guests], [result, result])

    def test_a_crashed_host_finds_its_match_again(self):
        machine = self.add_machine()
        home = ("--autoplay", "--name", "Host", "--data", self.folder / "host")
        options = ("--players", 3, "--seed", 3, "--absence-ms", 600000, "--turns", 3, "--stay")
        host = self.start("--host", *home, *options, prefix=machine)
        host.expect("^joined")
        guests = [self.autoplay("--join", "--turns", 6) for _ in range(2)]
        for game in [host, *guests]:
            game.expect("^turn 3 ")
        host.kill()
        for guest in guests:
            guest.expect("now the coordinator")
        restarted = self.start("--join", *home, "--turns", 6, prefix=machine)
        result = restarted.result()
        self.assertEqual([guest.result() for guest in guests], [result, result])
        restarted.expect("^order: aim")

    def test_a_player_picks_from_the_list(self):
        host = self.autoplay("--host", "--name", "Host", "--turns", 1)
        game = self.open_window(prefix=self.add_machine())
        self.desktop.click(MENU_JOIN)
        game.expect("^found: 1 matches")
        self.desktop.click(FIRST_MATCH)
        game.expect("^lobby: Host, Ada")
        self.desktop.click(READY)
        game.expect("^planning")
        self.desktop.press("space")
        game.expect(f"^turn 1 state {host.result()[1]}")


if __name__ == "__main__":
    if shutil.which("unshare") and shutil.which("ip"):
        probe = "ip link add lan type bridge && ip link add port0 type veth peer eth0"
        tried = subprocess.run([*UNSHARE, "sh", "-c", probe], capture_output=True, text=True)
        if tried.returncode:
            skip(f"network namespaces are not allowed here: {tried.stderr.strip()}")
    main("unshare", "nsenter", "ip", "Xvfb", "xdotool")
