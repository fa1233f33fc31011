"""Prints the JSON of a workload benchmark as Markdown tables: each library's best time."""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

Times = dict[str, float]


def read(path: Path) -> dict[str, Times]:
    workloads: dict[str, Times] = defaultdict(dict)
    for row in json.loads(path.read_text())["benchmarks"]:
        if row.get("error_occurred"):
            sys.exit(f"{row['name']}: {row['error_message']}")
        workload, library = row["name"].split("/")[:2]
        workloads[workload][library] = row["best_us"]
    return workloads


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_table(workloads: dict[str, Times], libraries: list[str]) -> None:
    """The first library is Lockstep. Each other one has its time, and that over Lockstep's."""
    peers = libraries[1:]
    print("| workload | Lockstep, µs |", *(f"{peer}, µs | ratio |" for peer in peers))
    print("| --- |" + " ---: |" * (1 + 2 * len(peers)))
    for name, times in workloads.items():
        cells = (f"{figure(times[p])} | {times[p] / times['lockstep']:.2f} |" for p in peers)
        print(f"| {name} | {figure(times['lockstep'])} |", *cells)
    means = (geometric_mean(t[p] / t["lockstep"] for t in workloads.values()) for p in peers)
    print("| geometric mean | |", *(f"| {mean:.2f} |" for mean in means), end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    by_libraries: dict[tuple[str, ...], dict[str, Times]] = defaultdict(dict)
    for name, times in read(parser.parse_args().json).items():
        by_libraries[tuple(times)][name] = times
    for libraries, workloads in by_libraries.items():
        print_table(workloads, list(libraries))


if __name__ == "__main__":
    main()
