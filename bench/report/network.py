"""The tables of docs/network-performance.md, from the JSON Lines of bench-network."""

from typing import Any

from manual import markdown
from results import number

Figure = dict[str, Any]

GROUPS = {
    "play": "play/",
    "laggards": "laggard/",
    "failover": "failover/",
    "hour": "an hour at 10% loss/",
    "transfer": "snapshots/64",
    "big": "snapshots/250",
    "memory": "snapshots/memory",
    "line": "line/",
    "real-line": "real sockets/",
    "uplink": "uplink/",
    "scale": "scale/",
}


def cell(figure: Figure) -> str:
    def shown(value: float) -> str:
        return f"{value:,.0f}" if value == int(value) else number(value)

    text = shown(figure["value"])
    if "baseline" in figure:
        text += f" ({shown(figure['baseline'])})"
    if "met" in figure:
        text = f"**{text}**" if figure["met"] else f"**{text}, missed**"
    return text


def tabulate(figures: list[Figure]) -> str:
    cases: dict[str, dict[str, str]] = {}
    for figure in figures:
        title = ", ".join(filter(None, (figure["figure"], figure["unit"])))
        name = ", ".join(figure["case"].split("/")[2:])
        cases.setdefault(name, {})[title[0].upper() + title[1:]] = cell(figure)
    rows = [[name, *cells.values()] for name, cells in cases.items()]
    return markdown(["Case", *next(iter(cases.values()))], rows)


def make_blocks(figures: list[Figure], machine: str) -> dict[str, str]:
    verdicts = [figure["met"] for figure in figures if "met" in figure]
    return {
        "machine": machine,
        "targets": f"{sum(verdicts)} of {len(verdicts)} targets are met.",
    } | {
        block: tabulate([each for each in figures if each["case"].startswith(f"network/{prefix}")])
        for block, prefix in GROUPS.items()
    }
