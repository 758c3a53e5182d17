"""Prints cases as they finish, and then the verdicts."""

from results import Case, Reading, Results, amount, number
from targets import judge_all

LEGEND = """\
Each figure is a median. "x absl" is absl's figure over lockstep's, so more is better; "/ bare" is
lockstep's time over a bare pass's; "spread" is the widest interquartile range in the row.
The "old-" columns are the kernels of version 1.0.0."""


class Table:
    def __init__(self) -> None:
        self.heading = ""

    def add_case(self, case: Case) -> None:
        cells = {column: number(figure.median) for column, figure in case.results.items()}
        if case.compares:
            cells["x absl"] = number(case.times_absl)
        if "bare" in case.results:
            cells["/ bare"] = number(case.over_bare)
        cells["spread"] = f"{case.spread:.0%}"
        wide = case.group in ("build", "turns")
        widths = [max(len(column), 10 if wide else 8) for column in cells]

        def line(first: str, texts: list[str]) -> str:
            return first.ljust(62) + " " + " ".join(map(str.rjust, texts, widths))

        self.print_heading(line(f"{case.group}, {case.unit}".rstrip(", "), list(cells)))
        print(line(case.name, list(cells.values())), flush=True)

    def add_reading(self, reading: Reading) -> None:
        self.print_heading(reading.case)
        print(reading_line(reading), flush=True)

    def print_heading(self, heading: str) -> None:
        if heading != self.heading:
            self.heading = heading
            print(f"\n{heading}")


def reading_line(reading: Reading) -> str:
    text = f"  {reading.figure:44} {amount(reading.value):>10} {reading.unit:10}"
    if reading.baseline is not None:
        text += f"  GekkoNet {amount(reading.baseline)}"
    if reading.target:
        text += f"  {reading.target}: {'met' if reading.met else 'MISSED'}"
    return text.rstrip()


def print_verdicts(results: Results) -> None:
    if results.cases:
        print(f"\n{LEGEND}\n")
    for verdict in judge_all(results):
        outcome = f"MISSED in {len(verdict.missed)} of {verdict.cases}" if verdict.missed else "met"
        print(f"{outcome:20}{verdict.target}")
        for case, value in (verdict.missed or {f"at worst: {verdict.case}": verdict.worst}).items():
            print(f"{'':20}  {number(value)}, {case}")
    judged = [reading for reading in results.readings.values() if reading.target]
    missed = [reading for reading in judged if not reading.met]
    if judged:
        print(f"\nOf the targets beside single figures, {len(missed)} of {len(judged)} are missed.")
    for reading in missed:
        print(reading.case, reading_line(reading), sep="\n")
