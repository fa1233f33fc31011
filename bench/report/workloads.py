"""The tables of the workloads, the awkward shapes and the cliff hunt."""

from statistics import geometric_mean

from bench.record import Results, Times
from bench.report.chart import Panel
from bench.report.markdown import blocks, bold, figure, name_of, paragraph, ratio, table
from bench.workloads.peers import NAMES

CPU_LIBRARIES = ("eigen", "xtensor", "numpy")
PEERS = {
    "cpu": (*CPU_LIBRARIES, "loop"),
    "gpu": ("eigen", "eigen_int32", "torch", "torch.compile", "jax"),
}
# Closer than this is within the noise between runs.
LEVEL = 1.02


def times_of(results: Results) -> Times:
    parts = [results.get(part, {}) for part in ("workloads", "numpy", "torch", "jax")]
    return {
        name: {library: time for part in parts for library, time in part.get(name, {}).items()}
        for name in NAMES
    }


def ratios(times: Times, *libraries: str) -> dict[str, float]:
    """The time of the fastest of these over Lockstep's, for each case that one of them has."""
    return {
        case: min(row[library] for library in libraries if library in row) / row["lockstep"]
        for case, row in times.items()
        if row.keys() & set(libraries)
    }


def mean_ratio(times: Times, *libraries: str) -> float | None:
    found = ratios(times, *libraries)
    return geometric_mean(found.values()) if found else None


def losses(times: Times, peers: list[str]) -> str:
    found = []
    for case, row in times.items():
        best = min(row.keys() & peers, key=lambda peer: (row[peer], peer), default="lockstep")
        if row["lockstep"] > LEVEL * row[best]:
            found.append(f"{case} ({ratio(row['lockstep'] / row[best])}x, {name_of(best)})")
    lead = "Lockstep takes over 2% longer than the fastest peer on"
    return paragraph(f"{lead} {', '.join(found) or 'no workload'}.")


def main_table(results: Results, device: str) -> str:
    times = times_of(results)
    peers = [peer for peer in PEERS[device] if ratios(times, peer)]
    columns = ["memcpy", "lockstep", *peers]
    best = ratios(times, *CPU_LIBRARIES) if device == "cpu" else {}
    rows = []
    for case, row in times.items():
        least = min(time for library, time in row.items() if library != "memcpy")
        cells = [figure(row.get(library)) for library in columns]
        cells[1:] = [bold(cell) if cell == figure(least) else cell for cell in cells[1:]]
        rows.append([case, *cells, *([ratio(best.get(case))] if best else [])])
    means = [mean_ratio(times, library) for library in columns]
    means += [geometric_mean(best.values())] if best else []
    rows.append(["mean ratio", *map(ratio, means)])
    titles = ["µs", *map(name_of, columns), *(["ratio of the best library"] if best else [])]
    return blocks(table(titles, rows), losses(times, peers))


def awkward_table(gpu: Results, cpu: Results) -> str:
    rows = []
    for case in (case for case in gpu["workloads"] if case not in NAMES):
        operation, _, shape = case.partition("_")
        rows.append([f"`{operation}`, {shape.replace('_', ' ')}"])
        for results in (gpu, cpu):
            row = results["workloads"].get(case)
            times = (
                (figure(row["lockstep"]), ratio(row["lockstep"] / row["memcpy"])) if row else None
            )
            rows[-1] += times or ("", "")
    return table(["case", "GPU, µs", "times the copy's", "CPU, µs", "times the copy's"], rows)


def threads_table(cpu: Results) -> str:
    two = {name: cpu["two_threads"][name]["lockstep"] for name in NAMES}
    gains = {name: cpu["workloads"][name]["lockstep"] / two[name] for name in NAMES}
    rows = [[name, figure(two[name]), ratio(gains[name])] for name in NAMES]
    rows.append(["geometric mean", "", ratio(geometric_mean(gains.values()))])
    return table(["workload", "two threads, µs", "speed-up over one"], rows)


def cliffs(results: Results, device: str) -> str:
    if "cliffs" not in results:
        return f"The last run on the {device} had no hunt."
    summary = results["cliffs"]["summary"]
    worst = [(name, case) for name, case in results["cliffs"].items() if name != "summary"][:5]
    rows = [
        [f"{name}: `{case['description']}`", f"{case['elements']:,}", ratio(case["ratio"])]
        for name, case in worst
    ]
    text = (
        f"On the {device}, seed {summary['seed']} drew {summary['cases']} cases, and"
        f" {summary['count']} of them count. Their median takes {ratio(summary['median'])} times"
        f" its floor, with {summary['past_limit']} past {summary['limit']:g}. The worst:"
    )
    return blocks(
        paragraph(text), table(["formula, shape and strides", "elements", "times the floor"], rows)
    )


def panel(results: Results, device: str, title: str) -> Panel:
    times = times_of(results)
    series = {name_of(peer): ratios(times, peer) for peer in PEERS[device] if peer != "eigen_int32"}
    return Panel(title, list(NAMES), {name: values for name, values in series.items() if values})
