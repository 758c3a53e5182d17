#!/usr/bin/env python3
"""The Windows service and Windows peers, under Wine, on IPv4 and IPv6 loopback."""

import re
import socket
import subprocess

from harness import STEADY, main, program
from windows import WineTest


def has_ipv6_loopback():
    try:
        with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
            probe.bind(("::1", 0))
    except OSError:
        return False
    return True


class Loopback(WineTest):
    def serve(self, address):
        """Gives the flags of a peer that uses it."""
        flags = ["--key-file", self.files / "ключ", "--bind", address, "--port", "0"]
        line = [*program("lockstep-rendezvous", windows=True), *flags]
        service = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        self.addCleanup(service.communicate)
        self.addCleanup(service.kill)
        started = (service.stdout.readline() + service.stdout.readline()).decode()
        key, port = re.fullmatch(r"key (\w+)\nlistening on UDP port (\d+)\n", started).groups()
        host = f"[{address}]" if ":" in address else address
        return {"rendezvous": f"{key}@{host}:{port}", "bind": address}

    def outlive_the_host(self, address):
        flags = self.serve(address)
        self.use_chains([128, 129, 130])
        host = self.host([128], windows=True, silence_ms=2000, absence_ms=3000, **flags)
        self.wait_until(host.code, "the code")
        survivors = [
            self.start("join", host.code(), sides=[129], windows=True, **flags),
            self.start("join", host.code().lower(), sides=[130], gate_at=30, **flags),
        ]
        self.wait_for_turn(25, *self.peers)
        host.kill()
        survivors[1].gate.turn = 70
        self.wait_for_turn(65, *survivors)
        newcomer = self.start("join", host.code(), windows=True, **flags)
        self.wait_until(newcomer.code, "the newcomer")
        self.finish(gone=[128])
        self.assert_ended("finished", *survivors, newcomer)

    def need_ipv6(self):
        if not has_ipv6_loopback():
            self.skipTest("this machine has no ::1")

    def test_a_code_outlives_its_host(self):
        self.outlive_the_host("127.0.0.1")

    def test_a_code_outlives_its_host_over_ipv6(self):
        self.need_ipv6()
        self.outlive_the_host("::1")

    def test_an_ipv6_literal(self):
        self.need_ipv6()
        self.use_chains([128, 129], turns=30)
        host = self.start("host", sides=[128], windows=True, bind="::1", port=0, **STEADY)
        self.wait_until(host.port, "the host's port")
        self.start("join", f"[::1]:{host.port()}", sides=[129], windows=True)
        self.finish()


if __name__ == "__main__":
    main()
