"""The tables of single functions."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

from bench.record import Results
from bench.report.chart import Panel
from bench.report.markdown import blocks, bold, figure, ratio, table

FORMATS = ("float", "double")
# The special functions that CUDA has.
SPECIAL = (
    *("erf", "erfc", "erfinv", "erfcinv", "erfcx", "normcdf", "normcdfinv", "lgamma", "tgamma"),
    *("j0", "j1", "jn", "y0", "y1", "yn", "cyl_bessel_i0", "cyl_bessel_i1"),
)
COMMON = ("exp", "log", "sqrt", "rsqrt", "atan", "tanh", "sinh", "cosh", "sin", "cos", "pow")
ELEMENTARY_FAMILIES = ("exact", "algebraic", "exponential", "trigonometric")
# A peer counts as accurate within this many ULP of Lockstep's double result. In double that result
# has an error of its own.
TOLERANCE = {"float": 1.25, "double": 2.0}

Case = dict[str, Any]


@dataclass(frozen=True)
class Columns:
    """`cells` gives the text of all but the last, and the ratio that is the last."""

    titles: list[str]
    cells: Callable[[Case, str], tuple[list[str], float | None]]


def against_cuda(case: Case, _: str) -> tuple[list[str], float | None]:
    ours, theirs = case["us"]["Lockstep"], case["us"].get("CUDA")
    return [figure(ours), figure(theirs)], theirs and theirs / ours


def against_floor(case: Case, _: str) -> tuple[list[str], float | None]:
    return [], case["us"]["Lockstep"] / (case["us"]["memcpy"] * case["traffic"])


def against_best_peer(case: Case, precision: str) -> tuple[list[str], float | None]:
    times = {library: 1e3 * time for library, time in case["us"].items()}
    peers = [library for library in times if not library.startswith("Lockstep")]
    if not peers:
        return [figure(times["Lockstep"]), ""], None
    accurate = [peer for peer in peers if case["ulp"][peer] <= TOLERANCE[precision]]
    best = min(accurate or peers, key=times.__getitem__)
    peer = f"{best}{'' if accurate else ' †'} {figure(times[best])}"
    return [figure(times["Lockstep"]), peer], times[best] / times["Lockstep"]


def with_avx2(case: Case, _: str) -> tuple[list[str], float | None]:
    narrow = case["us"].get("Lockstep AVX2")
    return [], narrow and narrow / case["us"]["Lockstep"]


def scalar_against_glibc(case: Case, _: str) -> tuple[list[str], float | None]:
    ours, theirs = case["us"]["Lockstep scalar"], case["us"].get("glibc")
    return [figure(1e3 * ours), figure(theirs and 1e3 * theirs)], theirs and theirs / ours


CUDA = Columns(["{}", "CUDA", "speed-up"], against_cuda)
FLOOR = Columns(["times the floor"], against_floor)
BEST_PEER = Columns(["{}", "peer", "speed-up"], against_best_peer)
AVX2 = Columns(["AVX2"], with_avx2)
SCALAR = Columns(["{}", "glibc", "speed-up"], scalar_against_glibc)


def groups(results: Results) -> dict[str, list[str]]:
    families = {case.split("/")[0]: row["family"] for case, row in results["functions"].items()}
    others = [name for name in families if name not in COMMON + SPECIAL]
    return {
        "Common functions": list(COMMON),
        "More elementary functions": [f for f in others if families[f] in ELEMENTARY_FAMILIES],
        "Special functions": list(SPECIAL),
        "More special functions": [f for f in others if families[f] not in ELEMENTARY_FAMILIES],
    }


def ratios(
    results: Results, names: list[str], precision: str, columns: Columns
) -> dict[str, float]:
    cases = {name: results["functions"][f"{name}/{precision}"] for name in names}
    found = {name: columns.cells(case, precision)[1] for name, case in cases.items()}
    return {name: value for name, value in found.items() if value}


def function_table(results: Results, names: list[str], layout: list[Columns]) -> str:
    titles, means = ["function"], [bold("geometric mean")]
    rows = {name: [f"`{name}`"] for name in names}
    for precision in FORMATS:
        for columns in layout:
            titles += [title.format(precision) for title in columns.titles]
            for name, row in rows.items():
                cells, last = columns.cells(results["functions"][f"{name}/{precision}"], precision)
                row += [*cells, ratio(last)]
            found = ratios(results, names, precision, columns).values()
            means += [""] * (len(columns.titles) - 1)
            means.append(bold(ratio(geometric_mean(found))) if found else "")
    return table(titles, [*rows.values(), means])


def grouped_tables(results: Results, layout: list[Columns], unit: str) -> str:
    return blocks(
        *(
            f"### {group}, {unit}\n\n{function_table(results, names, layout)}"
            for group, names in groups(results).items()
        )
    )


def scalar_table(cpu: Results) -> str:
    return function_table(cpu, [name for names in groups(cpu).values() for name in names], [SCALAR])


def panel(results: Results, columns: Columns, title: str) -> Panel:
    names = [*COMMON, *SPECIAL]
    return Panel(title, names, {each: ratios(results, names, each, columns) for each in FORMATS})
