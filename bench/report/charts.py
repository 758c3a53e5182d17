"""Draws the charts of docs/performance.md with gnuplot."""

import subprocess
from pathlib import Path

from results import Cases, remap_name

STYLE = """
set terminal svg size 760,400 font "sans-serif,13" background "white"
set border 3 linecolor "#777777"
set tics nomirror textcolor "#333333"
set grid ytics linecolor "#dddddd" linetype 1
set key outside right top Left reverse spacing 1.4 samplen 2
set logscale y
set format y "%g"
unset mytics
unset mxtics
"""
COLOURS = {1: "#08306b", 16: "#2171b5", 1000: "#6baed6"}
ABSL, BARE = "#d95f02", "#777777"

Line = tuple[str, str, list[tuple[float, float]]]


def draw(path: Path, settings: str, lines: list[Line]) -> None:
    plots = ", ".join(
        f"'-' with linespoints title '{title}' linecolor '{colour}' linewidth 2 "
        f"pointtype 7 pointsize 0.5"
        for title, colour, _ in lines
    )
    data = "".join("".join(f"{x} {y}\n" for x, y in points) + "e\n" for _, _, points in lines)
    script = f"{STYLE}{settings}\nplot {plots}\n{data}"
    chart = subprocess.run(["gnuplot"], input=script, text=True, stdout=subprocess.PIPE, check=True)
    path.write_text(chart.stdout)


def remap_lines(points: dict[int, list[tuple[int, str]]], cases: Cases) -> list[Line]:
    """`points` gives, for each count of ranges, the x and the case of each point."""

    def series(ranges: int, column: str) -> list[tuple[float, float]]:
        return [(x, cases[name][column]) for x, name in points[ranges]]

    ours = [
        (f"{ranges:,} range{'s' * (ranges > 1)}", colour, series(ranges, "lockstep"))
        for ranges, colour in reversed(COLOURS.items())
    ]
    return [("absl", ABSL, series(1, "absl")), *ours, ("bare pass", BARE, series(1, "bare"))]


def draw_all(cases: Cases, folder: Path) -> None:
    label = 'set ylabel "ns for each reference (less is better)"\n'
    sizes = {
        ranges: [(10**power, remap_name(ranges, 10**power)) for power in range(2, 8)]
        for ranges in COLOURS
    }
    axis = 'set logscale x\nset format x "10^{%T}"\nset xlabel "References, half provisional"'
    draw(folder / "remap-by-size.svg", label + axis, remap_lines(sizes, cases))

    percents = list(enumerate((0, 1, 50, 100)))
    shares = {
        ranges: [(x, remap_name(ranges, 10**4, percent=percent)) for x, percent in percents]
        for ranges in COLOURS
    }
    ticks = ", ".join(f'"{percent}%%" {x}' for x, percent in percents)
    axis = f'set xtics ({ticks})\nset xlabel "Share of 10,000 references that are provisional"'
    draw(folder / "remap-by-share.svg", label + axis, remap_lines(shares, cases))
