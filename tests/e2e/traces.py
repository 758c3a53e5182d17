"""Reads traces, and makes seeded ones."""

import random
from collections import defaultdict, namedtuple

Line = namedtuple("Line", "time_ms player creates refs payload")
SLICE_MS = 200


def read(path):
    """Maps each line number of a tidy trace to its line."""
    lines = {}
    for number, row in enumerate(path.read_text().splitlines()[1:], start=2):
        time_ms, player, creates, refs, payload = (c.replace("-", "") for c in row.split("\t"))
        labels = [cell.split(",") if cell else [] for cell in (creates, refs)]
        lines[number] = Line(int(time_ms), int(player), *labels, payload)
    return lines


def write(path, lines):
    rows = ["\t".join(Line._fields)]
    for line in lines:
        cells = [",".join(line.creates), ",".join(line.refs), line.payload]
        rows.append("\t".join([str(line.time_ms), str(line.player), *(c or "-" for c in cells)]))
    path.write_text("\n".join(rows) + "\n")


def chains(seed, sides, turns, per_turn=4, across_sides=True):
    """Lines that mostly name the newest objects of any side, so that they wait for each other."""
    dice = random.Random(seed)
    count = max(turns * per_turn, len(sides))
    times = sorted(dice.randrange(turns * SLICE_MS) for _ in range(count))
    players = [*sides, *dice.choices(sides, k=count - len(sides))]
    unused = [str(label) for label in dice.sample(range(10**12), 3 * count)]
    pools, lines = defaultdict(list), []
    for time_ms, player in zip(times, players, strict=True):
        made = pools[across_sides or player]
        recent = made[-6:] if dice.random() < 0.8 else made
        refs = dice.choices(recent, k=dice.randrange(5)) if made else []
        creates = [unused.pop() for _ in range(dice.choice((0, 1, 1, 3)))]
        lines.append(Line(time_ms, player, creates, refs, dice.randbytes(dice.randrange(9)).hex()))
        made += creates
    return lines
