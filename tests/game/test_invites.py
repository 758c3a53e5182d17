"""The game shows how to reach its match, copies that, and joins by it."""

import os
import re
import subprocess
from pathlib import Path

from desktop import WindowTest
from harness import main, skip
from lan import Lan, obstacle

MENU_JOIN = (260, 453)
ADDRESS_FIELD = (780, 640)
COPY_IN_LOBBY = (688, 762)
COPY_IN_MENU = (858, 226)
KEEP_OUT = (400, 704)
START = READY = (918, 662)


class Invitations(WindowTest):
    def setUp(self):
        super().setUp()
        self.lan = Lan(self)

    def serve(self):
        program = Path(os.environ["LOCKSTEP_GAME"]).with_name("lockstep-rendezvous")
        line = [*self.lan.add_machine(), program, "--key-file", self.folder / "key"]
        service = subprocess.Popen(line, stdout=subprocess.PIPE, text=True)
        self.addCleanup(service.communicate)
        self.addCleanup(service.kill)
        return "--rendezvous", service.stdout.readline().split()[1] + "@10.77.0.1:7780"

    def copy(self, game, button):
        self.desktop.click(button)
        return game.expect("^copied: (.+)")[1]

    def test_a_host_copies_its_address(self):
        host = self.open_window("--host", prefix=self.lan.add_machine())
        host.expect("^lobby: Ada")
        address = self.copy(host, COPY_IN_LOBBY)
        self.assertEqual(address, "10.77.0.1:7777")
        self.start("--autoplay", "--name", "Bo", "--join", address, prefix=self.lan.add_machine())
        host.expect("^lobby: Ada, Bo")
        # The panel with the address must not cover this button.
        self.desktop.click(KEEP_OUT)
        host.expect("closed")

    def test_a_host_copies_its_code_and_a_guest_types_it(self):
        service = self.serve()
        desktop = self.desktop
        host = self.open_window("--host", *service, prefix=self.lan.add_machine())
        host.expect("^lobby: Ada")
        code = self.copy(host, COPY_IN_LOBBY)
        self.assertTrue(re.fullmatch(r"(\w{5}-){5}\w{5}", code), code)

        self.desktop = self.open_desktop()
        who = ("--name", "Bo", "--data", self.folder / "bo")
        guest = self.open_window(*who, *service, prefix=self.lan.add_machine())
        self.desktop.click(MENU_JOIN)
        guest.expect("^found: 1 matches")
        self.desktop.click(ADDRESS_FIELD)
        self.desktop.type(code.lower())
        self.desktop.press("Return")
        guest.expect("^lobby: Ada, Bo")
        self.desktop.click(READY)
        host.expect("^lobby: Ada, Bo.*; ready")
        desktop.click(START)
        guest.expect("^planning")
        self.desktop.press("Escape")
        self.assertEqual(self.copy(guest, COPY_IN_MENU), code)


if __name__ == "__main__":
    if why := obstacle():
        skip(why)
    main("Xvfb", "xdotool")
