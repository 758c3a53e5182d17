#!/usr/bin/env python3
"""Machines on a LAN, made of network namespaces on one bridge that leads nowhere else."""

import shutil
import subprocess

from harness import PATIENCE_S, STEADY, MatchTest, command_line, main


class Machine:
    """A network namespace, which lasts until its keeper's input is closed."""

    def __init__(self):
        line = ["unshare", "--net", "sh", "-c", "echo; read -r _"]
        self.keeper = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.exists = self.keeper.stdout.readline() == b"\n"
        self.inside = ["nsenter", f"--net=/proc/{self.keeper.pid}/ns/net"]

    def ip(self, *commands):
        script = "\n".join(commands)
        subprocess.run([*self.inside, "ip", "-batch", "-"], input=script, text=True, check=True)

    def listing(self):
        line = [*self.inside, *command_line(["list"], {})]
        return subprocess.run(line, capture_output=True, text=True, check=True).stdout


class Lan(MatchTest):
    def machine(self):
        if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
            self.skipTest("unshare, nsenter or ip is missing")
        machine = Machine()
        self.addCleanup(machine.keeper.communicate)
        if not machine.exists:
            self.skipTest("network namespaces are not allowed here")
        return machine

    def lan(self, count):
        """Machines at 10.77.0.1 and up, with no default route."""
        switch = self.machine()
        switch.ip("link add lan type bridge", "link set lan up")
        machines = [self.machine() for _ in range(count)]
        for number, machine in enumerate(machines, start=1):
            switch.ip(
                f"link add port{number} type veth peer name eth0 netns {machine.keeper.pid}",
                f"link set port{number} master lan up",
            )
            address = f"address add 10.77.0.{number}/24 broadcast + dev eth0"
            machine.ip(address, "link set eth0 up", "link set lo up")
        return machines

    def wait_for_listing(self, machine, *texts):
        def listed():
            listing = machine.listing()
            return all(text in listing for text in texts)

        self.wait_until(listed, f"a listing with {texts}")

    def test_peers_find_each_other_with_no_address(self):
        first, second, third = self.lan(3)
        self.use_chains([128, 129, 130])
        self.assertEqual(second.listing(), "")
        self.start("host", sides=[128], bind="0.0.0.0", name="Zoë", inside=first.inside, **STEADY)
        self.wait_for_listing(second, "10.77.0.1:7777", '"Zoë"', "free sides: 2")
        self.start("join", sides=[129], join_ms=1000 * PATIENCE_S, inside=second.inside)
        self.start("join", "10.77.0.1", sides=[130], join_ms=1000 * PATIENCE_S, inside=third.inside)
        self.finish()

    def test_two_matches_on_one_machine_need_an_address(self):
        first, second = self.lan(2)
        self.host(bind="0.0.0.0", port=7001, inside=first.inside)
        self.host(bind="0.0.0.0", port=7002, password="secret", inside=first.inside)
        self.wait_for_listing(second, "10.77.0.1:7001", "10.77.0.1:7002", "password")
        self.expect_failure(self.start("join", inside=second.inside), "several matches")

    def test_a_host_is_private_unless_told_otherwise(self):
        first, second = self.lan(2)
        self.host(inside=first.inside)
        self.expect_failure(self.start("join", join_ms=1, inside=second.inside), "no match found")

    def test_an_unknown_host_name(self):
        alone = self.machine()
        peer = self.start("join", "nowhere.invalid:7777", inside=alone.inside)
        self.expect_failure(peer, "nowhere.invalid")


if __name__ == "__main__":
    main()
