"""Discovery by real broadcast, between network namespaces that this test makes."""

import contextlib
import shutil
import subprocess
import sys

NEW_NETWORK = ["unshare", "--user", "--map-root-user", "--net"]


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def start(stack, *command):
    """Returns the process and the last word of its first line."""
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(process.kill)
    return process, process.stdout.readline().split()[-1]


def add_machine(stack, network):
    """Wires a new namespace to this one, and returns the prefix that runs a command there."""
    holder, _ = start(stack, "unshare", "--net", "sh", "-c", "echo ready; exec sleep 300")
    there = ["nsenter", "--net", "--target", str(holder.pid)]
    near = f"net{network}"
    run("ip", "link", "add", near, "type", "veth", "peer", "name", "far", "netns", str(holder.pid))
    for prefix, device, host in (([], near, 1), (there, "far", 2)):
        run(*prefix, "ip", "address", "add", f"10.0.{network}.{host}/24", "dev", device)
        run(*prefix, "ip", "link", "set", device, "up")
    return there


def check(echo, stack):
    def browse(prefix, count):
        return dict(line.split() for line in run(*prefix, echo, "browse", str(count)).splitlines())

    run("ip", "link", "set", "lo", "up")
    first, second = add_machine(stack, 1), add_machine(stack, 2)
    binds = {"any": "0.0.0.0", "other": "0.0.0.0", "first": "10.0.1.1", "local": "127.0.0.1"}
    ports = {name: start(stack, echo, "announce", ip, name)[1] for name, ip in binds.items()}

    found = browse(first, 3)
    assert found == {name: f"10.0.1.1:{ports[name]}" for name in ("any", "other", "first")}, found
    found = browse(second, 2)
    assert found == {name: f"10.0.2.1:{ports[name]}" for name in ("any", "other")}, found
    found = browse([], 4)
    assert found.keys() == binds.keys() and found["any"].startswith("10.0."), found
    assert found["local"] == f"127.0.0.1:{ports['local']}", found

    listening = [line.split()[3] for line in run("ss", "-Huln").splitlines()]
    assert sum(address.startswith("127.0.0.1:") for address in listening) == 2, listening
    assert len(listening) == 2 * len(binds), listening


if sys.argv[1] == "--inside":
    with contextlib.ExitStack() as processes:
        check(sys.argv[2], processes)
elif not shutil.which("ip") or subprocess.run([*NEW_NETWORK, "true"], check=False).returncode:
    print("skipped: needs iproute2, and leave to make network namespaces")
    sys.exit(77)
else:
    run(*NEW_NETWORK, sys.executable, __file__, "--inside", sys.argv[1])
