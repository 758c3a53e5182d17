"""Where the four players of a match live. The first of them hosts.

A letter is a home: P has a port-preserving NAT, S a symmetric one, and O a port-preserving one with
no firewall. 6 is a machine with only IPv6, behind a firewall. + is a housemate of the one before.
"""

from internet import Home, Internet, Nat, Node, Resident
from servers import Servers

NATS = ("PPPP", "PPPS", "PPSS", "PSSS", "SPPP", "SPPS", "SPSS", "SSSS")
NO_FIREWALL = ("OOOO", "OOPS")
HOUSEMATES = ("P+P+", "PP++", "S+S+")
IPV6 = ("6666", "6PPS", "P666", "P6S6")
MIXES = (*NATS, *NO_FIREWALL, *HOUSEMATES, *IPV6)


def needs_no_relay(mix: str) -> bool:
    return set(mix) <= set("PO+") or set(mix) == {"6"}


def home_of(net: Internet, letter: str) -> Home:
    return net.home(Nat.SYMMETRIC if letter == "S" else Nat.PRESERVING, firewall=letter != "O")


def settle(net: Internet, servers: Servers, mix: str) -> list[Node]:
    """Gives a machine for each letter."""
    machines: list[Node] = []
    for letter in mix:
        if letter == "6":
            machines.append(net.host(ipv4=False, ipv6=True))
            machines[-1].firewall()
        elif letter == "+":
            assert isinstance(machines[-1], Resident)
            machines.append(machines[-1].home.host())
        else:
            machines.append(home_of(net, letter).host())
        servers.make_known(machines[-1])
    return machines
