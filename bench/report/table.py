"""Prints cases as they finish."""

from results import Case, number

LEGEND = """\
Each figure is a median. "x absl" is absl's figure over lockstep's, so more is better; "/ bare" is
lockstep's time over a bare pass's; "spread" is the widest interquartile range in the row.
The "old-" columns are the kernels of commit be3b418."""


class Table:
    def __init__(self) -> None:
        self.heading = ""

    def add(self, case: Case) -> None:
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

        heading = line(f"{case.group}, {case.unit}".rstrip(", "), list(cells))
        if heading != self.heading:
            self.heading = heading
            print(f"\n{heading}")
        print(line(case.name, list(cells.values())), flush=True)
