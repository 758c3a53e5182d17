"""Machines on a LAN find each other with no address typed."""

from desktop import WindowTest
from harness import WATCHFUL, main, skip
from lan import Lan, obstacle

MENU_JOIN = (260, 453)
FIRST_MATCH = (988, 204)
READY = (918, 662)


class Discovery(WindowTest):
    def setUp(self):
        super().setUp()
        self.lan = Lan(self)

    def autoplay(self, *arguments):
        return self.start("--autoplay", *arguments, prefix=self.lan.add_machine())

    def test_three_machines_play_with_no_address(self):
        host = self.autoplay("--host", "--players", 3, "--seed", 3, "--turns", 6)
        host.expect("^joined")
        guests = [self.autoplay("--turns", 6, "--join") for _ in range(2)]
        result = host.result()
        self.assertEqual(result[0], 6)
        self.assertEqual([guest.result() for guest in guests], [result, result])

    def test_a_crashed_host_finds_its_match_again(self):
        machine = self.lan.add_machine()
        home = ("--autoplay", "--name", "Host", "--data", self.folder / "host")
        options = ("--players", 3, "--seed", 3, *WATCHFUL, "--turns", 3, "--stay")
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
        game = self.open_window(prefix=self.lan.add_machine())
        self.desktop.click(MENU_JOIN)
        game.expect("^found: 1 matches")
        self.desktop.click(FIRST_MATCH)
        game.expect("^lobby: Host, Ada")
        self.desktop.click(READY)
        game.expect("^planning")
        self.desktop.press("space")
        game.expect(f"^turn 1 state {host.result()[1]}")


if __name__ == "__main__":
    if why := obstacle():
        skip(why)
    main("Xvfb", "xdotool")
