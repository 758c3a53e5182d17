"""The tables of docs/network-performance.md, from the JSON Lines of bench-network."""

import re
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
    "prediction": r"prediction/\d+ players",
    "prediction-entities": "prediction/sprites",
    "prediction-far": "prediction/one player",
    "prediction-cost": "prediction/a frame",
    "prediction-failover": "prediction/the coordinator",
    "held-input": "held input/4",
    "paced": "paced/4",
    "trouble": "(paced|held input)/(a|the) ",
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
    # The group is named only where a table has several.
    first_part = 2 if len({figure["case"].split("/")[1] for figure in figures}) == 1 else 1
    cases: dict[str, dict[str, str]] = {}
    for figure in figures:
        title = ", ".join(filter(None, (figure["figure"], figure["unit"])))
        name = ", ".join(figure["case"].split("/")[first_part:])
        cases.setdefault(name, {})[title[0].upper() + title[1:]] = cell(figure)
    rows = [[name, *cells.values()] for name, cells in cases.items()]
    return markdown(["Case", *next(iter(cases.values()))], rows)


def make_blocks(figures: list[Figure], machine: str) -> dict[str, str]:
    verdicts = [figure["met"] for figure in figures if "met" in figure]
    return {
        "machine": machine,
        "targets": f"{sum(verdicts)} of {len(verdicts)} targets are met.",
    } | {
        block: tabulate([each for each in figures if re.match(f"network/{pattern}", each["case"])])
        for block, pattern in GROUPS.items()
    }
