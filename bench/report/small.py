"""The tables of small work, transfers and compile time."""

from collections.abc import Sequence

from bench.record import Results, Times
from bench.report.markdown import figure, ratio, table

# What is timed; the case; Lockstep's row; the peer's row; and the peer in words.
Pair = tuple[str, str, str, str, str]

UNITS = {"ns": 1e3, "µs": 1.0, "s": 1e-6}
CPU_WORK = (
    (
        "`a * b + c` on 16 borrowed floats",
        "multiply_add_16",
        "borrowed",
        "eigen",
        "Eigen, unchecked",
    ),
    ("the same on tensors", "multiply_add_16", "owned", "eigen", "the same"),
    ("`Divisor`, per uint32 in the cache", "divide_uint32", "lockstep", "libdivide", "libdivide"),
    ("the same, per uint64", "divide_uint64", "lockstep", "libdivide", "libdivide"),
)
STEPS = {"map": "`x += y`", "temporary": "`x += eval(y * y)`", "sum": "`x += sum(m, 1)`"}
GPU_WORK = (
    *(
        (words, f"launch_{case}", "lockstep", "bare", "bare launches")
        for case, words in STEPS.items()
    ),
    *(
        (f"{words} in a graph", f"graph_{case}", "lockstep", "bare", "their graph")
        for case, words in STEPS.items()
    ),
    ("2^30 `Divisor` steps in registers, uint32", "divide_uint32", "lockstep", "operator", "`/`"),
    ("the same, uint64", "divide_uint64", "lockstep", "operator", "`/`"),
)
TRANSFERS = (
    ("`x.to(gpu)`", "upload", "lockstep"),
    ("`cudaMemcpy` from pageable memory", "upload", "pageable"),
    ("`cudaMemcpy` from pinned memory", "upload", "pinned"),
    ("`x.to(ls::Cpu())`", "download", "lockstep"),
    ("`to_vector(x)`", "download", "to_vector"),
    ("`cudaMemcpy` to pageable memory", "download", "pageable"),
    ("`cudaMemcpy` to pinned memory", "download", "pinned"),
)
TRANSFER_BYTES = 2**26
COMPILERS = (
    ("for the CPU", "host", "lockstep", "eigen", "Eigen"),
    ("with nvcc, for one architecture", "nvcc", "lockstep", "eigen", "Eigen"),
)


def pairs_table(times: Times, pairs: Sequence[Pair], unit: str) -> str:
    rows = []
    for words, case, ours, theirs, peer in pairs:
        if {ours, theirs} <= times.get(case, {}).keys():
            mine, other = (UNITS[unit] * times[case][row] for row in (ours, theirs))
            rows.append([words, figure(mine), peer, figure(other), ratio(other / mine)])
    return table(["case", f"Lockstep, {unit}", "beside", unit, "ratio"], rows)


def transfers_table(gpu: Results) -> str:
    rates = ((words, TRANSFER_BYTES / gpu["small"][case][row]) for words, case, row in TRANSFERS)
    return table(["64 MiB", "GB/s"], ([words, figure(rate / 1e3)] for words, rate in rates))
