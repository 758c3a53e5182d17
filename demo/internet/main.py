"""Usage: main.py PROGRAMS LOGS. Plays a match between four homes, and kills its host.

demo/run starts it, with tests/support on PYTHONPATH and coturn's turnserver on PATH.
"""

import sys
import time
from pathlib import Path

from internet import Internet, become_root
from mixes import settle
from servers import Servers
from timed_match import ROUND_TRIP_MS, Stuck, TimedMatch

MIX = "PPS6"
HOMES = {"P": "a port-preserving NAT", "S": "a symmetric NAT", "6": "a firewall, with only IPv6"}
TURNS = 200


def show_paths(match: TimedMatch, coordinator: int) -> None:
    for peer in match.peers:
        if path := peer.said(f"path {coordinator} (.+)"):
            print(f"  {peer.name} reaches it by: {path}")


def play(net: Internet, programs: Path, logs: Path) -> str:
    servers = Servers(net, programs, logs)
    print(f"lockstep-rendezvous and coturn are at {servers.node.address}")
    machines = settle(net, servers, MIX)
    for number, letter in enumerate(MIX, start=1):
        print(f"  peer{number} is behind {HOMES[letter]}")

    match = TimedMatch(programs, servers, machines, "--turns", TURNS)
    print(f"peer1 hosts, and the others join in {match.join_ms} ms by the code {match.code}")
    time.sleep(2)
    show_paths(match, 1)

    print("Killing peer1")
    pause_ms = match.pause_ms(lambda: match.kill(match.peers[0]))
    (heir,) = (peer for peer in match.peers if peer.leads())
    print(f"{heir.name} coordinates, after a pause of {pause_ms} ms")
    show_paths(match, heir.events("coordinator")[-1]["peer"])

    newcomer = match.join(settle(net, servers, "S")[0])
    match.wait_until(lambda: newcomer.events("turn"), "the newcomer")
    print(f"{newcomer.name}, behind {HOMES['S']}, joins by the same code to watch")

    match.wait_until(lambda: all(peer.process.poll() == 0 for peer in match.peers), "the end")
    results = {peer.said("(?:stopped|finished): (.+)") for peer in match.peers}
    if len(results) != 1 or None in results:
        raise Stuck(f"the peers disagree: {results}")
    return f"all {len(match.peers)} peers agree on {results.pop()}"


def main() -> None:
    programs, logs = map(Path, sys.argv[1:])
    if why := become_root():
        sys.exit(f"demo/run internet cannot run here, as {why}\nTry it as root on a Linux machine.")
    print(f"Building homes in network namespaces, {ROUND_TRIP_MS} ms apart; the logs go in {logs}")
    try:
        with Internet() as net:
            print("OK:", play(net, programs, logs))
    except (Stuck, OSError) as error:
        print("FAILED:", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
