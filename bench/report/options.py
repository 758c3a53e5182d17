"""The flags of bench/run."""

import argparse


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Builds and runs the benchmarks, and says which targets they meet.",
        allow_abbrev=False,
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    parser.add_argument(
        "--filter",
        default="",
        metavar="TEXT",
        help="run only the cases whose name holds TEXT, such as remap/dense, network or bindings",
    )
    parser.add_argument(
        "--docs",
        action="store_true",
        help="run only the cases of docs/performance.md, and rewrite its figures",
    )
    chosen = parser.parse_args()
    if chosen.docs and (chosen.json or chosen.filter):
        parser.error("--docs goes with neither --json nor --filter")
    return chosen
