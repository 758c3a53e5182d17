"""The project's speed and memory targets, judged on one run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from results import Case, Cases, Results, remap_name

ABOUT_TEN = 12.5
REMAP_GROUPS = ("remap", "strided", "trace")
BINDING = "bind-unbind/fresh/entities={}"
PAIR = "turns/threads/peers=2/commands={}/creates={}/turns={}"
SNAPSHOTS = "turns/snapshots/peers=2/commands=1/creates=2/turns={}"


@dataclass(frozen=True)
class Verdict:
    target: str
    worst: float
    case: str
    missed: dict[str, float]
    cases: int


def judge(
    target: str, figures: dict[str, float], bound: float, at_least: bool
) -> Iterator[Verdict]:
    """Gives nothing if the run had none of the cases."""
    if figures:
        case = (min if at_least else max)(figures, key=figures.__getitem__)
        missed = {
            name: value
            for name, value in figures.items()
            if (value < bound if at_least else value > bound)
        }
        yield Verdict(target, figures[case], case, missed, len(figures))


def times_absl(target: str, cases: list[Case], bound: float) -> Iterator[Verdict]:
    figures = {case.name: case.times_absl for case in cases if case.compares}
    return judge(target, figures, bound, at_least=True)


def select(cases: Cases, wanted: Callable[[Case], bool]) -> list[Case]:
    return [case for case in cases.values() if wanted(case)]


def headline(cases: Cases, kind: str, *range_counts: int) -> list[Case]:
    names = [remap_name(count, refs, kind) for count in range_counts for refs in (10**4, 10**6)]
    return [cases[name] for name in names if name in cases]


def gains(cases: Cases, kernel: str) -> dict[tuple[int, str], float]:
    """How many times as fast as version 1.0.0 each kernel is, by dense ranges: a geometric mean."""
    figures = {}
    for count in (16, 1000):
        sizes = headline(cases, "remap/dense", count)
        for old in sizes[0].results if len(sizes) == 2 else ():
            if old.startswith("old-"):
                name = old.removeprefix("old-")
                new = "lockstep" if name == kernel else name
                figures[count, name] = geometric_mean(case.ratio(old, new) for case in sizes)
    return figures


def remap_targets(cases: Cases, kernel: str) -> Iterator[Verdict]:
    one = headline(cases, "remap/dense", 1)
    yield from times_absl("A remap of one range is 25 times as fast as absl", one, 25)
    if kernel != "scalar":
        over_bare = {case.name: case.over_bare for case in one}
        target = "A remap of one range takes at most 1.5 times as long as the bare pass"
        yield from judge(target, over_bare, 1.5, False)
    faster = {
        f"{count} ranges, {name}": gain for (count, name), gain in gains(cases, kernel).items()
    }
    target = "Each kernel remaps 16 and 1,000 dense ranges 1.5 times as fast as in version 1.0.0"
    yield from judge(target, faster, 1.5, at_least=True)
    scattered = headline(cases, "remap/scattered", 1000)
    yield from times_absl(
        "A remap of 1,000 scattered ranges is 4 times as fast as absl", scattered, 4
    )
    for layout in ("dense", "scattered"):
        many = headline(cases, f"remap/{layout}", 16, 1000)
        target = f"A remap of 16 or 1,000 {layout} ranges is 8 times as fast as absl"
        yield from times_absl(target, many, 8)
    remaps = select(cases, lambda case: case.group in REMAP_GROUPS)
    yield from times_absl("No remap is slower than absl", remaps, 1)
    builds = select(cases, lambda case: case.group == "build")
    yield from times_absl("No table is slower to build than absl's", builds, 1)


def registry_targets(cases: Cases) -> Iterator[Verdict]:
    for call in ("resolve", "find", "bind"):
        calls = [
            case
            for case in cases.values()
            if case.group == call and case.setting("entities") in (10**4, 10**6)
        ]
        target = f"`lstep_{call}` is no slower than absl at 10,000 and 1,000,000 entities"
        yield from times_absl(target, calls, 1)
    sizes = select(cases, lambda case: case.group == "registry-memory")
    figures = {case.name: case["lockstep"] for case in sizes}
    yield from judge("At most 40 bytes for each live entity", figures, 40, at_least=False)


def growth(cases: Cases, steps: list[tuple[str, str, str, int]]) -> dict[str, float]:
    """Each step is the usual case, the larger one, a column, and a factor from it to a total."""
    return {
        f"{large}, {column}": factor * cases[large][column] / cases[usual][column]
        for usual, large, column, factor in steps
        if usual in cases and large in cases
    }


def session_targets(cases: Cases) -> Iterator[Verdict]:
    usual = PAIR.format(1000, 2, 100)
    pairs = select(cases, lambda case: case.name.startswith("turns/threads/"))
    # The last is twice what version 1.0.0 reaches on two Zen 3 cores.
    for column, bound in (("IDs/s", 10**6), ("commands/s", 500_000), ("commands/s", 1_300_000)):
        rates = {case.name: case[column] for case in pairs}
        yield from judge(f"A pair on loopback confirms {bound:,} {column}", rates, bound, True)
    steps = [
        (usual, PAIR.format(1000, 20, 100), "CPU ms", 1),
        (usual, PAIR.format(10000, 2, 100), "CPU ms", 1),
        (usual, PAIR.format(1000, 2, 1000), "CPU ms", 1),
        ("wire/commands=100", "wire/commands=1000", "encode ns", 10),
        ("wire/commands=100", "wire/commands=1000", "decode ns", 10),
        (BINDING.format(10_000), BINDING.format(100_000), "lockstep", 10),
    ]
    target = f"Ten times the entities, commands or turns takes at most {ABOUT_TEN} times as long"
    yield from judge(target, growth(cases, steps), ABOUT_TEN, at_least=False)
    peaks = [
        (SNAPSHOTS.format(turns), SNAPSHOTS.format(10 * turns), f"{role} kB", 1)
        for turns in (10_000, 100_000)
        for role in ("coordinator", "follower")
    ]
    memory = growth(cases, peaks)
    target = "With snapshots, ten times the turns takes no more memory, within 5%"
    yield from judge(target, memory, 1.05, at_least=False)
    seeks = {case.name: case["slowest seek"] for case in cases.values() if case.group == "seek"}
    yield from judge("Any seek takes under 100 ms", seeks, 100, at_least=False)


def judge_all(results: Results) -> list[Verdict]:
    """Of the cases with rounds. A reading comes with its own verdict."""
    cases = results.cases
    kernel = results.machine.get("remap_kernel", "")
    return [*remap_targets(cases, kernel), *registry_targets(cases), *session_targets(cases)]
