"""What the benchmark programs report."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Figure:
    median: float
    min: float
    spread: float  # The interquartile range over the median.
    over_first: float  # The median, over rounds, of its ratio to the first column.


@dataclass(frozen=True)
class Case:
    name: str
    unit: str
    results: dict[str, Figure]

    @staticmethod
    def from_json(row: dict[str, Any]) -> "Case":
        figures = {column: Figure(**figure) for column, figure in row["results"].items()}
        return Case(row["name"], row["unit"], figures)

    def __getitem__(self, column: str) -> float:
        return self.results[column].median

    @property
    def group(self) -> str:
        return self.name.split("/")[0]

    @property
    def spread(self) -> float:
        return max(figure.spread for figure in self.results.values())

    @property
    def compares(self) -> bool:
        return "absl" in self.results

    @property
    def times_absl(self) -> float:
        """Above 1 where the library is the better."""
        return self.results["absl"].over_first

    @property
    def over_bare(self) -> float:
        return 1 / self.results["bare"].over_first

    def ratio(self, column: str, other: str) -> float:
        return self.results[column].over_first / self.results[other].over_first

    def setting(self, key: str) -> int:
        return int(self.name.split(f"/{key}=")[1].split("/")[0].rstrip("%"))


Cases = dict[str, Case]


@dataclass(frozen=True)
class Reading:
    """One figure of a case that has no rounds, such as a whole match."""

    case: str
    figure: str
    value: float
    unit: str
    baseline: float | None = None  # GekkoNet's.
    at_most: float | None = None
    at_least: float | None = None
    met: bool | None = None

    @property
    def target(self) -> str:
        if self.at_most is not None:
            return f"at most {amount(self.at_most)}"
        return "" if self.at_least is None else f"at least {amount(self.at_least)}"


@dataclass
class Results:
    machine: dict[str, str]
    cases: Cases = field(default_factory=dict)
    readings: dict[tuple[str, str], Reading] = field(default_factory=dict)  # By case and figure.
    failures: list[str] = field(default_factory=list)

    def describe_machine(self) -> str:
        parts = {
            "cpu": "{}",
            "cores": "{} cores",
            "system": "{}",
            "compiler": "compiler {}",
            "remap_kernel": "remap kernel {}",
            "load": "load average {} at the start",
        }
        known = (
            text.format(self.machine[key]) for key, text in parts.items() if key in self.machine
        )
        return ", ".join(known)


def remap_name(ranges: int, refs: int, kind: str = "remap/dense", percent: int = 50) -> str:
    return f"{kind}/ranges={ranges}/provisional={percent}%/refs={refs}"


def number(value: float) -> str:
    """Three significant digits, with no exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:#.3g}"


def amount(value: float) -> str:
    """The same, but a whole number keeps all its digits."""
    return f"{value:,.0f}" if value == int(value) else number(value)
