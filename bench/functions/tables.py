"""Prints the JSON of a function benchmark, for the CPU or the GPU, as Markdown tables."""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

FORMATS = ("float", "double")
# The special functions that CUDA has.
CUDA_SPECIAL = (
    *("erf", "erfc", "erfinv", "erfcinv", "erfcx", "normcdf", "normcdfinv", "lgamma", "tgamma"),
    *("j0", "j1", "jn", "y0", "y1", "yn", "cyl_bessel_i0", "cyl_bessel_i1"),
)
COMMON = ("exp", "log", "sqrt", "rsqrt", "atan", "tanh", "sinh", "cosh", "sin", "cos", "pow")
ELEMENTARY_FAMILIES = ("exact", "algebraic", "exponential", "trigonometric")
# A peer counts as accurate within this many ULP of Lockstep's double result. In double that result
# has an error of its own.
TOLERANCE = {"float": 1.25, "double": 2.0}


@dataclass(frozen=True)
class Timing:
    time: float
    ulp: float
    traffic: float


Row = dict[str, Timing]  # by library
Rows = dict[str, dict[str, Row]]  # by function, then format
Cells = tuple[list[str], float | None]  # the text, and the ratio to average


def read(path: Path) -> dict[str, Rows]:
    """The least time of each benchmark, by group of functions."""
    groups: dict[str, Rows] = defaultdict(lambda: defaultdict(lambda: defaultdict(dict)))
    for run in json.loads(path.read_text())["benchmarks"]:
        if run["run_type"] != "iteration":
            continue
        function, precision, library = run["name"].split("/")[:3]
        if run["label"] in ELEMENTARY_FAMILIES:
            group = "Common functions" if function in COMMON else "More elementary functions"
        else:
            group = "Special functions" if function in CUDA_SPECIAL else "More special functions"
        time = run["real_time" if "manual_time" in run["name"] else "cpu_time"]
        row = groups[group][function][precision]
        if library not in row or time < row[library].time:
            row[library] = Timing(time, run.get("ulp", 0), run.get("traffic", 1))
    return groups


def figure(time: float) -> str:
    return f"{time:.0f}" if time >= 100 else f"{time:.3g}"


def versus(row: Row, ours: str, theirs: str | None, note: str = "") -> Cells:
    if ours not in row:
        return ["", "", ""], None
    if theirs is None or theirs not in row:
        return [figure(row[ours].time), "", ""], None
    ratio = row[theirs].time / row[ours].time
    return [figure(row[ours].time), f"{figure(row[theirs].time)}{note}", f"{ratio:.2f}"], ratio


def against_best_peer(row: Row, precision: str) -> Cells:
    peers = [library for library in row if not library.startswith("Lockstep")]
    accurate = [peer for peer in peers if row[peer].ulp <= TOLERANCE[precision]]
    best = min(accurate or peers, key=lambda peer: row[peer].time, default=None)
    return versus(row, "Lockstep", best, f" {best}{'' if accurate else ' †'}")


def against_floor(row: Row, _: str) -> Cells:
    if not {"Lockstep", "memcpy"} <= row.keys():
        return [""], None
    ratio = row["Lockstep"].time / (row["memcpy"].time * row["Lockstep"].traffic)
    return [f"{ratio:.2f}"], ratio


@dataclass(frozen=True)
class Columns:
    titles: list[str]
    cells: Callable[[Row, str], Cells]


def pair(titles: list[str], ours: str, theirs: str) -> Columns:
    return Columns(titles, lambda row, _: versus(row, ours, theirs))


def print_line(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|")


def print_table(title: str, rows: Rows, layout: list[Columns]) -> None:
    titles, means = ["function"], ["**geometric mean**"]
    lines = {function: [f"`{function}`"] for function in rows}
    for precision in FORMATS:
        titles += [precision, *[title for columns in layout for title in columns.titles][1:]]
        for columns in layout:
            ratios = []
            for function, line in lines.items():
                cells, ratio = columns.cells(rows[function][precision], precision)
                line += cells
                ratios += [ratio] if ratio else []
            means += [""] * (len(columns.titles) - 1)
            means.append(f"**{geometric_mean(ratios):.2f}**" if ratios else "")
    print(f"### {title}\n")
    for line in (titles, ["---"] * len(titles), *lines.values(), means):
        print_line(line)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, help="written by --benchmark_out")
    try:
        groups = read(parser.parse_args().json)
    except (OSError, KeyError, ValueError) as error:
        parser.error(f"not the JSON of a function benchmark: {error!r}")
    everything = {function: row for rows in groups.values() for function, row in rows.items()}
    if any("memcpy" in row for formats in everything.values() for row in formats.values()):
        layout = [
            pair(["", "CUDA", "speed-up"], "Lockstep", "CUDA"),
            Columns(["of floor"], against_floor),
        ]
        for group, rows in groups.items():
            print_table(f"{group}, microseconds", rows, layout)
        return
    for group, rows in groups.items():
        layout = [Columns(["", "peer", "speed-up"], against_best_peer)]
        print_table(f"{group}, ns per element", rows, layout)
    print("† No peer was accurate on these inputs; this is the fastest of the inaccurate ones.\n")
    layout = [pair(["", "AVX2", "slow-down"], "Lockstep", "Lockstep AVX2")]
    print_table("AVX-512 and AVX2, ns per element", everything, layout)
    layout = [pair(["", "glibc", "speed-up"], "Lockstep scalar", "glibc")]
    print_table("Scalar calls, ns", everything, layout)


if __name__ == "__main__":
    main()
