"""The cases that docs/performance.md shows, and the tables and sentences made from them."""

import re
from collections.abc import Callable
from pathlib import Path

import charts
from results import Results, amount, number, remap_name
from targets import PAIR, judge_all

REMAP_RANGES = (1, 16, 1000)
THROUGHPUT = PAIR.format(1000, 2, 100)
# Each row's title, and its case.
PLAY = {
    f"{players} players, {loss}% loss": f"network/play/{players} players/{loss}% loss"
    for players, loss in ((2, 2), (8, 2), (8, 5), (16, 10))
}
PREDICTION = "network/prediction/8 players"
FRAME = "network/prediction/a frame of 8 players"
FAILOVER = "network/failover/8 players/{}% loss"
WORLD = "network/line/64 MiB at 50 Mbit a second/{}% loss"
CROWDS = {
    name: f"network/scale/{name}"
    for name in ("16 players and 48 observers", "128 players and 384 observers")
}
HOMES = {
    "Ordinary NATs, so peers connect directly": "internet/homes/PPPP",
    "Symmetric NATs, so peers use the relay": "internet/homes/SSSS",
}
FILTERS = [
    *(f"remap/dense/ranges={ranges}/provisional=50%/" for ranges in REMAP_RANGES),
    THROUGHPUT,
    *PLAY.values(),
    PREDICTION,
    FRAME,
    "network/failover/8 players/",
    "network/line/64 MiB",
    *CROWDS.values(),
    *HOMES.values(),
    "bindings",
]

Row = list[str]


def markdown(heading: Row, rows: list[Row]) -> str:
    rule = ["---"] + ["---:"] * (len(heading) - 1)
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, rule, *rows])


def with_unit(value: float, unit: str) -> str:
    space = "" if unit.startswith("%") else " "
    return (
        f"{amount(value)}{space}{unit}".replace("% core", "% of a core")
        .replace(" us", " µs")
        .strip()
    )


def shown(results: Results, case: str, figure: str) -> str:
    reading = results.readings[case, figure]
    return with_unit(reading.value, reading.unit)


def gekkonet(results: Results, case: str, figure: str) -> str:
    reading = results.readings[case, figure]
    return "" if reading.baseline is None else with_unit(reading.baseline, reading.unit)


def tabulate(results: Results, corner: str, cases: dict[str, str], figures: dict[str, str]) -> str:
    """Both dictionaries are keyed by title. GekkoNet's figure follows in brackets."""

    def cell(case: str, figure: str) -> str:
        theirs = gekkonet(results, case, figure)
        return shown(results, case, figure) + (f" ({theirs})" if theirs else "")

    rows = [
        [title, *(cell(case, figure) for figure in figures.values())]
        for title, case in cases.items()
    ]
    return markdown([corner, *figures], rows)


def machine(results: Results) -> str:
    return f"The figures come from one run on this machine: {results.describe_machine()}."


def remap(results: Results) -> str:
    rows = []
    for ranges in REMAP_RANGES:
        row = [f"{ranges:,}"]
        for refs in (10**4, 10**6):
            case = results.cases[remap_name(ranges, refs)]
            row += [f"{number(case['lockstep'])} ns", number(case.times_absl)]
        rows.append(row)
    faster = "Times as fast as absl"
    heading = ["Ranges", "Each of 10,000 references", faster, "Each of 1,000,000", faster]
    return markdown(heading, rows)


def throughput(results: Results) -> str:
    case = results.cases[THROUGHPUT]
    return (
        f"The two peers confirm **{number(case['commands/s'])} commands a second**, "
        f"which create {number(case['IDs/s'])} IDs."
    )


def play(results: Results) -> str:
    figures = {
        "Median delay": "median submit to run",
        "99th percentile": "p99 submit to run",
        "Ticks stalled": "ticks stalled",
        "Traffic of the whole match": "wire bytes, whole match",
    }
    return tabulate(results, "Match", PLAY, figures)


def prediction(results: Results) -> str:
    figures = {
        "Median time until others see your input": "median until others see input",
        "The same, at the 99th percentile": "p99 until others see input",
        "Upload of the average player": "sent by the mean player",
        "Upload of the coordinator": "sent by the coordinator",
        "Your inputs that do not show in the same frame": "own input not shown at once",
        "Frames stalled": "frames stalled",
    }
    rows = [
        [title, shown(results, PREDICTION, figure), gekkonet(results, PREDICTION, figure)]
        for title, figure in figures.items()
    ]
    plain, spares = (
        results.readings[case, "turns rerun"] for case in (PREDICTION, f"{PREDICTION}/6 spares")
    )
    rows += [
        ["Turns run again in the average frame", number(plain.value), ""],
        ["The same, with six spare worlds", number(spares.value), number(spares.baseline or 0)],
        ["CPU time of a frame's calls (real time)", shown(results, FRAME, "a frame's calls"), ""],
    ]
    return markdown(["", "lockstep", "GekkoNet"], rows)


def failover(results: Results) -> str:
    clean, lossy = FAILOVER.format(0), FAILOVER.format(5)
    return (
        f"The median pause is **{shown(results, clean, 'median pause')}** and the longest is "
        f"{shown(results, clean, 'longest pause')}. At 5% loss they are "
        f"{shown(results, lossy, 'median pause')} and {shown(results, lossy, 'longest pause')}."
    )


def worlds(results: Results) -> str:
    clean, lossy = WORLD.format(0), WORLD.format(1)
    return (
        f"Joining takes **{shown(results, clean, 'time to join')}**, so the world fills "
        f"{shown(results, clean, 'line filled with snapshot')} of the line. At 1% loss it takes "
        f"{shown(results, lossy, 'time to join')}."
    )


def crowds(results: Results) -> str:
    figures = {
        "The coordinator's CPU time": "CPU with system calls",
        "Its upload": "coordinator sends",
        "Players' delay, 99th percentile": "players' p99 submit to run",
    }
    return tabulate(results, "Match", CROWDS, figures)


def homes(results: Results) -> str:
    figures = {
        "All four have started": "join",
        "Pause when the host's address changes": "host moves",
        "Pause when the host is killed": "host killed",
    }
    return tabulate(results, "Routers", HOMES, figures)


def bindings(results: Results) -> str:
    cases = {
        case.removeprefix("bindings/").replace("/", ": ", 1): case
        for case, _ in results.readings
        if case.startswith("bindings/")
    }
    if not cases:
        raise KeyError("bindings")
    figures = {"One remap": "remap", "The same in C": "the same in C", "Ratio": "time over C's"}
    return tabulate(results, "Binding and runtime", cases, figures)


def missed(results: Results) -> str:
    lines = [
        f'- "{verdict.target}." The worst case, `{verdict.case}`, gives {number(verdict.worst)}.'
        for verdict in judge_all(results)
        if verdict.missed
    ] + [
        f'- In `{each.case}`, "{each.figure}" should be {each.target}, '
        f"and is {with_unit(each.value, each.unit)}."
        for each in results.readings.values()
        if each.met is False
    ]
    if not lines:
        return "The cases behind this page meet all their targets."
    return "\n".join(["The cases behind this page miss these targets:", *lines])


BLOCKS: dict[str, Callable[[Results], str]] = {
    make.__name__: make
    for make in (
        machine,
        remap,
        throughput,
        play,
        prediction,
        failover,
        worlds,
        crowds,
        homes,
        bindings,
        missed,
    )
}


def rewrite(docs: Path, results: Results) -> list[str]:
    """Each block goes between <!-- bench NAME --> and <!-- end -->. Returns what went wrong."""
    faults = []

    def fill(found: re.Match[str]) -> str:
        name = found[1]
        make = BLOCKS[name]
        try:
            text = make(results)
        except KeyError as lacking:
            # An older figure would pass for one of this run's.
            text = "This run did not measure these figures."
            faults.append(f"The page's block {name!r} is empty, as the run has no {lacking}")
        return f"<!-- bench {name} -->\n{text}\n<!-- end -->"

    page = docs / "performance.md"
    marked = re.compile(r"<!-- bench (\S+) -->\n.*?<!-- end -->", re.DOTALL)
    page.write_text(marked.sub(fill, page.read_text(encoding="utf-8")), encoding="utf-8")
    try:
        charts.draw_remap(results.cases, docs / "images/remap-by-size.svg")
    except KeyError as lacking:
        faults.append(f"The chart is unchanged, as the run has no {lacking}")
    return faults
