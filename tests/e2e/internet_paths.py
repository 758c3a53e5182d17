#!/usr/bin/env python3
"""Paths that are chosen, lost and found again, and servers that fail."""

import re
import subprocess
import sys

from harness import BIN, ROOT, command_line
from homes import WATCHFUL, HomesTest, main
from internet import Nat, Node
from servers import NAME

# A move must not look like a crash, and the crash that follows must be noticed.
PATIENT = {"silence_ms": 4000, "absence_ms": 5000}


def output_of(command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


class NoRelay(HomesTest):
    def play(self, mix):
        self.serve(relay=False)
        self.seat(self.settle(mix), strides=2, **WATCHFUL)
        self.kill_coordinator()
        self.admit_newcomer("P")
        self.finish_together()

    def test_port_preserving_homes(self):
        self.play("PPPP")

    def test_routers_with_no_firewall(self):
        self.play("OOOO")

    def test_housemates_use_their_lan(self):
        self.serve(relay=False)
        _, mate, far = self.seat(self.settle("P+P"), strides=0)
        self.assertEqual((mate.paths()[1][0], far.paths()[1][0]), ("lan", "ipv4"))
        self.finish_together()

    def test_symmetric_homes_that_also_have_ipv6_use_it(self):
        self.serve(relay=False)
        machines = self.settle("SS")
        for machine in machines:
            self.net.connect(machine, ipv4=False, ipv6=True)
            machine.firewall()
        _, guest = self.seat(machines, strides=0)
        self.assertEqual(self.kinds(guest), {"ipv6"})
        self.finish_together()

    def test_with_no_path_the_error_says_what_was_tried(self):
        self.serve(relay=False)
        home, away = self.settle("SS")
        self.host_on(home)
        guest = self.join_on(away, join_ms=6000)
        self.expect_failure(guest, f"no relay; tried .*{re.escape(home.home.address)}")


class Relay(HomesTest):
    def test_port_preserving_homes_end_on_direct_paths(self):
        peers = self.seat(self.settle("PPPP"), strides=2)
        # On a busy machine the relay can win the first race.
        self.wait(2)
        self.play_on()
        before = self.servers.relayed()
        self.play_on()
        self.assertEqual(self.servers.relayed(), before)
        self.assertEqual(set().union(*map(self.kinds, peers)), {"ipv4"})
        self.finish_together()

    def test_symmetric_homes_are_relayed(self):
        _, guest = self.seat(self.settle("SS"), strides=0)
        self.assertEqual(self.kinds(guest), {"relayed"})
        self.assertGreater(self.servers.relayed(), 0)
        self.finish_together()

    def test_relay_only_peers_show_no_address_and_fail_over(self):
        machines = self.settle("PP6P")
        for machine in machines:
            servers = self.servers.node
            machine.nft(f"""table inet strangers {{ chain out {{
                type filter hook output priority filter
                meta l4proto udp ip daddr != {servers.address} counter
                meta l4proto udp ip6 daddr != {servers.address6} counter
            }}; }}""")
        self.seat(machines, strides=1, everyone={"relay_only": None}, **WATCHFUL)
        self.kill_coordinator()
        self.finish_together()
        for machine in machines:
            counters = machine.run("nft", "list", "table", "inet", "strangers")
            self.assertEqual(re.findall(r"packets (\d+)", counters), ["0", "0"])

    def test_a_relay_only_guest_is_seen_at_the_relay(self):
        home, away = self.settle("PP")
        self.use_chains([128, 129], turns=40)
        host = self.host_on(home)
        self.join_on(away, [129], relay_only=None)
        self.play_on()
        self.finish_together()
        self.assertEqual(self.kinds(host), {"relayed"})
        self.assertNotIn(away.home.address, host.out.read_text())

    def test_an_ipv6_guest_is_relayed_by_the_hosts_allocation(self):
        _, guest = self.seat(self.settle("P6"), strides=0)
        self.finish_together()
        self.assertRegex(guest.out.read_text(), rf"path 1 relayed \[{self.servers.node.address6}")

    def test_a_relay_with_no_ipv6(self):
        machines = self.settle("SS")
        self.servers.restart_relay(without=f"relay-ip={self.servers.node.address6}")
        self.seat(machines, strides=0)
        self.finish_together()

    def test_a_relayed_match_outlives_the_relays_restart(self):
        self.seat(self.settle("SSS"), strides=1)
        self.servers.restart_relay()
        self.play_on()
        self.finish_together()

    def test_a_crashed_host_hosts_again_on_the_same_port(self):
        home, away = self.settle("PS")
        crashed = self.host_on(home, relay_only=None)
        crashed.kill()
        self.peers.remove(crashed)
        self.use_chains([128, 129], turns=30)
        self.host_on(home, relay_only=None)
        self.join_on(away, [129])
        self.play_on()
        self.finish_together()

    def test_a_wrong_secret_is_named(self):
        (home,) = self.settle("P")
        self.servers.secret = "another"
        self.servers.restart_relay()
        host = self.start_on(home, "host", relay_only=None)
        self.wait_until(lambda: "error 401" in host.err.read_text(), "the relay's refusal")

    def test_new_allocations_are_made_after_the_first_credentials_expire(self):
        self.serve("--turn-life-s", 4)
        self.seat(self.settle("SSSS"), strides=3, **WATCHFUL)
        self.wait(5)
        self.admit_newcomer("S")
        self.kill_coordinator()
        self.admit_newcomer("S")
        self.finish_together()

    def test_a_bad_network(self):
        bad = {"delay_ms": 50, "jitter_ms": 20, "loss_percent": 5}
        self.seat(self.settle("PPSS"), strides=1, everyone=bad, **WATCHFUL)
        self.kill_coordinator()
        self.finish_together()


class Roaming(HomesTest):
    def roam(self, mix, who, nat):
        peers = self.seat(self.settle(mix), strides=2, **PATIENT)
        peers[who].machine.move(self.net.home(nat))
        self.play_on()
        self.assertFalse([peer.name for peer in peers if peer.events("coordinator")])
        self.kill_coordinator()
        self.finish_together()

    def test_a_guest_moves(self):
        self.roam("PPPP", 1, Nat.PRESERVING)

    def test_a_guest_moves_behind_a_symmetric_nat(self):
        self.roam("PPPS", 1, Nat.SYMMETRIC)

    def test_the_coordinator_moves(self):
        self.roam("PPPP", 0, Nat.PRESERVING)

    def test_a_relayed_coordinator_moves(self):
        self.roam("SSSS", 0, Nat.SYMMETRIC)

    def test_a_duels_host_gets_a_new_public_address(self):
        host, _ = self.seat(self.settle("PP"), strides=1)
        host.machine.home.renumber()
        self.play_on()
        self.finish_together()

    def test_a_relay_without_mobility(self):
        machines = self.settle("SS")
        self.servers.restart_relay(without="mobility")
        self.seat(machines, strides=1)
        machines[0].home.renumber()
        self.play_on()
        self.finish_together()

    def test_routers_forget_their_mappings(self):
        peers = self.seat(self.settle("SPPS"), strides=2, **PATIENT)
        for peer in peers:
            peer.machine.home.forget()
        self.play_on()
        self.kill_coordinator()
        self.finish_together()


class Service(HomesTest):
    def test_a_match_outlives_the_service_and_is_listed_again(self):
        self.seat(self.settle("PPSS"), strides=3, **WATCHFUL)
        self.servers.service.kill()
        self.play_on()
        self.kill_coordinator()
        self.servers.start_service()
        self.admit_newcomer("S")
        self.finish_together()

    def test_a_duels_host_returns_by_the_code(self):
        key = self.folder / "host.key"
        host, guest = self.seat(self.settle("SS"), strides=2, identity=key, silence_ms=2000)
        host.kill()
        guest.gate.turn += 20
        again = self.join_on(host.machine, [128], identity=key)
        self.play_on()
        self.finish(resets=True)
        self.assert_ended("finished", guest, again)
        self.assertEqual((guest.code(), again.code()), (self.code, self.code))

    def test_each_failure_has_its_own_error(self):
        home, away = self.settle("PP")
        host = self.host_on(home)
        typed = self.code.lower().replace("-", " ").replace("0", "o").replace("1", "l")
        guest = self.join_on(away, target=typed)
        self.wait_until(guest.code, "the join")
        mistyped = self.code[:-1] + ("A" if self.code[-1] != "A" else "B")
        self.expect_failure(self.join_on(away, target=mistyped), "mistyped")
        home.home.forward(7777, home)
        self.expect_failure(self.join_on(self.settle("P")[0], target=home.home.address), "invite")
        other_key = self.servers.rendezvous.replace(self.servers.key, "7" * 64)
        self.expect_failure(self.join_on(away, rendezvous=other_key), "another key")
        for peer in (guest, host):
            peer.process.terminate()
            self.wait_until(peer.exited, "the leave")
            self.peers.remove(peer)
        self.expect_failure(self.join_on(away), "no running match")
        self.servers.service.kill()
        self.expect_failure(self.join_on(away, join_ms=1000), "service .* does not answer")


class Addresses(HomesTest):
    """With no service."""

    def play(self, host, guests):
        """`guests` are each a machine and the address that it dials. Gives their paths."""
        self.use_chains(range(128, 129 + len(guests)), turns=40)
        self.host_on(host, bind="::")
        for side, (machine, target) in enumerate(guests, start=129):
            self.join_on(machine, [side], target)
        self.play_on()
        self.finish_together()
        return [peer.paths()[1] for peer in self.peers[1:]]

    def test_literals_and_names_of_both_families_in_one_match(self):
        host = self.net.host(ipv6=True)
        literal, named = (self.net.host(ipv4=False, ipv6=True) for _ in range(2))
        named.resolve(NAME, host.address6)
        old = self.net.home().host()
        old.resolve(NAME, host.address6, host.address)
        paths = self.play(host, [(literal, f"[{host.address6}]:7777"), (named, NAME), (old, NAME)])
        over_ipv6 = ("ipv6", f"[{host.address6}]:7777")
        self.assertEqual(paths, [over_ipv6, over_ipv6, ("ipv4", f"{host.address}:7777")])

    def test_a_multi_homed_host_answers_from_the_address_dialled(self):
        host = self.net.host(ipv6=True)
        first = host.address
        self.net.connect(host, ipv6=True)
        strict = self.net.host(ipv4=False, ipv6=True)
        strict.firewall()
        targets = [f"{first}:7777", f"{host.address}:7777", f"[{host.address6}]:7777"]
        machines = [self.net.home().host(), self.net.home().host(), strict]
        paths = self.play(host, list(zip(machines, targets, strict=True)))
        self.assertEqual([address for _, address in paths], targets)

    def test_a_lan_with_only_link_local_ipv6(self):
        home, away = Node(self.net.stack), Node(self.net.stack)
        home.wire(away)
        self.use_chains([128, 129], turns=40)
        self.host_on(home, bind="::")
        browse = [*away.inside, *command_line(["list"], {})]
        self.wait_until(lambda: "[fe80::" in output_of(browse), "the listing")
        guest = self.start_on(away, "join", sides=[129])
        self.play_on()
        self.finish_together()
        self.assertEqual(self.kinds(guest), {"lan"})


class Demo(HomesTest):
    def test_it_gives_a_verdict(self):
        script = ROOT / "demo/internet/main.py"
        output = output_of([sys.executable, "-B", script, BIN, self.folder])
        self.assertRegex(output, r"\nOK: all 4 peers agree on 200 turns.*\n\Z")


if __name__ == "__main__":
    main()
