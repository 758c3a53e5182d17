"""The library's layers, for the checks in this folder."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The folders of lib/, lowest first. Each may use only those before it.
LAYERS = [
    *("base", "ids", "match", "wire", "protocol", "platform", "record"),
    *("crypto", "transport", "relay", "rendezvous", "net", "session", "service"),
]
# These have no socket, clock, thread or file.
PURE = LAYERS[: LAYERS.index("protocol") + 1]


# The same within two of the layers. "top" is the files beside the folders, but for those below.
PARTS = {
    "protocol": ["context", "log", "link", "replication", "election", "coordinator", "top"],
    "session": [
        *("context", "pump", "commands", "turns", "files", "world", "prediction", "events", "api"),
    ],
}
LOWEST_FILES = {"context.c", "io.c"}


def part_of(source):
    """The part of its layer that a source file, given from lib/, belongs to."""
    _, first, *rest = source.split("/")
    if rest:
        return first
    return "context" if first in LOWEST_FILES else "top"


def report(faults):
    """Prints the faults and returns the exit status."""
    for fault in faults:
        print(fault)
    return 1 if faults else 0
