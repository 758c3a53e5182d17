"""Makes the tables of docs/performance.md, and puts tables into a page."""

import re
from pathlib import Path

from results import Case, Cases, number, remap_name
from targets import REMAP_GROUPS, Verdict

Row = list[str]


def markdown(heading: Row, rows: list[Row], labels: int = 1) -> str:
    rule = ["---"] * labels + ["---:"] * (len(heading) - labels)
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, rule, *rows])


def tabulate(cases: list[Case], labels: dict[str, Row]) -> str:
    """`labels` gives the leading columns; the rest are the cases' own."""
    heading = [*labels, *cases[0].results]
    rows = [
        [column[index] for column in labels.values()]
        + [number(figure.median) for figure in case.results.values()]
        for index, case in enumerate(cases)
    ]
    extras = {
        "Times absl": [number(case.times_absl) for case in cases if case.compares],
        "Over bare": [number(case.over_bare) for case in cases if "bare" in case.results],
        "Spread": [f"{case.spread:.0%}" for case in cases if case.unit != "bytes/entity"],
    }
    for title, cells in extras.items():
        if cells:
            heading.append(title)
            rows = [[*row, cell] for row, cell in zip(rows, cells, strict=True)]
    return markdown(heading, rows, len(labels))


def by_settings(cases: list[Case], kind: str = "", **titles: str) -> str:
    """Labels each case by the second part of its name, if `kind` titles it, and by settings."""
    labels = {kind: [case.name.split("/")[1] for case in cases]} if kind else {}
    for key, title in titles.items():
        labels[title] = [f"{case.setting(key):,}" for case in cases]
    return tabulate(cases, labels)


def by_name(cases: list[Case]) -> str:
    if not cases:
        return "The run had no such case."
    return tabulate(cases, {"Case": [f"`{case.name}`" for case in cases]})


def remap_table(cases: Cases, kinds: dict[str, tuple[int, ...]]) -> str:
    chosen = [
        cases[remap_name(ranges, refs, kind)]
        for kind, counts in kinds.items()
        for ranges in counts
        for refs in (10**4, 10**6)
    ]
    return by_settings(chosen, "Layout", ranges="Ranges", refs="References")


def losses(cases: list[Case]) -> str:
    rows = [
        [f"`{case.name}`", case.unit, number(case["lockstep"]), number(case["absl"])]
        + [number(case.times_absl)]
        for case in cases
        if case.times_absl < 1
    ]
    summary = (
        f"Of {len(cases)} remap, trace and table-building cases, absl was faster in {len(rows)}."
    )
    table = markdown(["Case", "Unit", "lockstep", "absl", "Times absl"], rows, labels=2)
    return f"{summary}\n\n{table}" if rows else summary


def make_blocks(cases: Cases, machine: str, verdicts: list[Verdict]) -> dict[str, str]:
    def starting(*prefixes: str) -> list[Case]:
        return [case for case in cases.values() if case.name.startswith(prefixes)]

    outcomes = [
        [verdict.target, f"missed in {verdict.missed} of {verdict.cases} cases"]
        if verdict.missed
        else [verdict.target, "met"]
        for verdict in verdicts
    ]
    layouts = {"remap/dense": (1, 4, 16, 1000, 100_000), "remap/scattered": (16, 1000, 100_000)}
    turn_settings = {
        "peers": "Peers",
        "commands": "Commands",
        "creates": "Creates",
        "turns": "Turns",
    }
    return {
        "machine": machine,
        "targets": markdown(["Target", "Outcome"], outcomes, labels=2),
        "remap": remap_table(cases, layouts),
        "strided": remap_table(cases, {"strided/dense": (1, 16, 1000)}),
        "build": by_settings(starting("build/dense/sorted/"), ranges="Ranges", entities="Entities"),
        "traces": by_name(starting("trace/")),
        "find": by_settings(starting("find/"), "History", entities="Entities"),
        "registry-memory": by_settings(
            starting("registry-memory/"), "History", entities="Entities"
        ),
        "bind": by_settings(starting("bind/"), "History", entities="Entities"),
        "bind-unbind": by_settings(starting("bind-unbind/"), entities="Entities"),
        "resolve": by_settings(starting("resolve/"), entities="Entities"),
        "wire": by_settings(starting("wire/"), commands="Commands in a turn"),
        "turns": by_settings(starting("turns/"), "Kind", **turn_settings),
        "seek": by_name(starting("seek/")),
        "losses": losses(starting(*REMAP_GROUPS, "build/")),
    }


def rewrite(page: Path, blocks: dict[str, str]) -> None:
    """Each block goes between <!-- bench NAME --> and <!-- end -->."""
    text = re.sub(
        r"<!-- bench (\S+) -->\n.*?<!-- end -->",
        lambda found: f"<!-- bench {found[1]} -->\n\n{blocks[found[1]]}\n\n<!-- end -->",
        page.read_text(),
        flags=re.DOTALL,
    )
    page.write_text(text)
