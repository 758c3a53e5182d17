"""Draws the chart of docs/performance.md with gnuplot."""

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
set logscale x
set format x "10^{%T}"
set xlabel "References, half provisional"
set ylabel "ns for each reference (less is better)"
"""
COLOURS = {1: "#08306b", 16: "#2171b5", 1000: "#6baed6"}
ABSL, BARE = "#d95f02", "#777777"

Line = tuple[str, str, list[tuple[float, float]]]


def draw(path: Path, lines: list[Line]) -> None:
    plots = ", ".join(
        f"'-' with linespoints title '{title}' linecolor '{colour}' linewidth 2 "
        f"pointtype 7 pointsize 0.5"
        for title, colour, _ in lines
    )
    data = "".join("".join(f"{x} {y}\n" for x, y in points) + "e\n" for _, _, points in lines)
    script = f"{STYLE}plot {plots}\n{data}"
    chart = subprocess.run(["gnuplot"], input=script, text=True, stdout=subprocess.PIPE, check=True)
    path.write_text(chart.stdout)


def remap_points(cases: Cases, ranges: int, column: str) -> list[tuple[float, float]]:
    return [(10**power, cases[remap_name(ranges, 10**power)][column]) for power in range(2, 8)]


def draw_remap(cases: Cases, path: Path) -> None:
    ours = [
        (f"{ranges:,} range{'s' * (ranges > 1)}", colour, remap_points(cases, ranges, "lockstep"))
        for ranges, colour in reversed(COLOURS.items())
    ]
    absl = ("absl", ABSL, remap_points(cases, 1, "absl"))
    bare = ("bare pass", BARE, remap_points(cases, 1, "bare"))
    draw(path, [absl, *ours, bare])
