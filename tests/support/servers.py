"""lockstep-rendezvous and coturn on one public host, set up as docs/rendezvous.md tells."""

import re
import secrets
import subprocess
import time
from pathlib import Path

from internet import Internet, Node, Word

MANUAL = Path(__file__).resolve().parents[2] / "docs/rendezvous.md"
NAME = "servers.test"
SERVICE_PORT, TURN_PORT = 7780, 3478
# The kinds of datagram that carry a link's messages are 8 to 10; see docs/contributing/links.md.
COUNT_RELAYED = """table inet watch {
    counter relayed {}
    chain out {
        type filter hook output priority filter
        udp sport 49152-65535 @th,64,4 8-10 counter name relayed
    }
    chain in {
        type filter hook input priority filter
        udp dport 49152-65535 @th,64,4 8-10 counter name relayed
    }
}"""


def wait_for_text(path: Path, pattern: str, process: subprocess.Popen[str]) -> re.Match[str]:
    while not (found := re.search(pattern, path.read_text(), re.MULTILINE)):
        if process.poll() is not None:
            raise OSError(f"{path.stem} has stopped: {path.read_text()}")
        time.sleep(0.02)
    return found


class Servers:
    """Their files and logs go in `folder`. `flags` are more flags for the service."""

    def __init__(
        self, net: Internet, programs: Path, folder: Path, *flags: Word, relay: bool = True
    ) -> None:
        self.node = net.host(ipv6=True)
        self.folder = folder
        self.secret = secrets.token_hex(32)
        self.make_known(self.node)
        self.node.nft(COUNT_RELAYED)
        key_file = folder / "service.key"
        self._command: list[Word] = [programs / "lockstep-rendezvous", "--key-file", key_file]
        self._command += flags
        if relay:
            secret_file = folder / "turn-secret"
            secret_file.write_text(self.secret + "\n")
            self._command += ["--turn", f"{NAME}:{TURN_PORT}", "--turn-secret-file", secret_file]
            self._start_relay()
        self.start_service()

    def make_known(self, machine: Node) -> None:
        machine.resolve(NAME, self.node.address, self.node.address6)

    def start_service(self) -> None:
        self.service = self._start("service", *self._command)
        self.key = wait_for_text(self.folder / "service.log", r"^key (\w+)\n", self.service)[1]
        self.rendezvous = f"{self.key}@{NAME}:{SERVICE_PORT}"

    def restart_relay(self, without: str = "", extra: str = "") -> None:
        """Its settings are the manual's, less the line `without`, and with the line `extra`."""
        self.relay.kill()
        self.relay.wait()
        self._start_relay(without, extra)

    def _start_relay(self, without: str = "", extra: str = "") -> None:
        (settings,) = re.findall(r"```ini\n( *listening-ip.*?)```", MANUAL.read_text(), re.DOTALL)
        ours = {"203.0.113.10": self.node.address, "2001:db8::10": self.node.address6}
        for example, value in {**ours, "SECRET": self.secret}.items():
            settings = settings.replace(example, value)
        files = {name: self.folder / f"coturn.{name}" for name in ("conf", "pid", "db")}
        lines = [line for line in settings.split() if line != without]
        files["conf"].write_text("\n".join([*lines, extra, ""]))
        self.relay = self._start(
            *("coturn", "turnserver", "-c", files["conf"], "--log-file", "stdout", "--verbose"),
            *("--pidfile", files["pid"], "--db", files["db"]),
        )
        while self.node.run("ss", "-Hlun", f"sport = {TURN_PORT}").count("]:") == 0:
            if self.relay.poll() is not None:
                raise OSError(f"coturn has stopped: {(self.folder / 'coturn.log').read_text()}")
            time.sleep(0.05)

    def relayed(self) -> int:
        """How many datagrams of game traffic have met a relay port."""
        counter = self.node.run("nft", "list", "counter", "inet", "watch", "relayed")
        return int(counter.split("packets")[1].split()[0])

    def _start(self, name: str, *command: Word) -> subprocess.Popen[str]:
        with (self.folder / f"{name}.log").open("w") as log:
            return self.node.start(*command, stdout=log, stderr=log)
