"""A LAN of network namespaces on one bridge that leads nowhere else, so broadcasts stay inside."""

import shutil
import subprocess

NEW_NETWORK = ["unshare", "--map-root-user", "--net"]
PROBE = "ip link add lan type bridge && ip link add port0 type veth peer eth0"


def ip(inside, *commands):
    script = "\n".join(commands) + "\n"
    subprocess.run([*inside, "ip", "-batch", "-"], input=script, text=True, check=True)


def obstacle():
    """Why no LAN can be made here, or None."""
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        return "unshare, nsenter or ip is missing"
    tried = subprocess.run([*NEW_NETWORK, "sh", "-c", PROBE], capture_output=True, text=True)
    if tried.returncode:
        return f"network namespaces are not allowed here: {tried.stderr.strip()}"
    return None


class Lan:
    """Lasts as long as the test."""

    def __init__(self, test):
        self.test, self.machines = test, 0
        _, self.hub = self._make_namespace(NEW_NETWORK)
        ip(self.hub, "link add lan up type bridge")

    def _make_namespace(self, unshare):
        """Gives the ID of a process that keeps it alive, and the command that enters it."""
        line = [*unshare, "sh", "-c", "echo made; exec cat"]
        keeper = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.test.addCleanup(keeper.communicate)
        self.test.assertEqual(keeper.stdout.readline(), b"made\n")
        enter = ["nsenter", f"--target={keeper.pid}", "--user", "--net", "--preserve-credentials"]
        return keeper.pid, enter

    def add_machine(self):
        """Gives the prefix that runs a command at 10.77.0.1, then .2 and so on."""
        self.machines += 1
        pid, inside = self._make_namespace([*self.hub, "unshare", "--net"])
        ip(self.hub, f"link add port{self.machines} up master lan type veth peer eth0 netns {pid}")
        address = f"address add 10.77.0.{self.machines}/24 broadcast + dev eth0"
        ip(inside, address, "link set eth0 up", "link set lo up")
        return inside
