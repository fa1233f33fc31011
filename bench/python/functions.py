"""Times the ufuncs beside NumPy and SciPy on one thread, or with --gpu beside torch.special.

Checks each result against the peer's, prints Markdown tables, and can save the timings as JSON.
"""

import argparse
import importlib
import json
import os
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import scipy.special

os.environ["LOCKSTEP_THREADS"] = "1"
lockstep = importlib.import_module("lockstep")

SIZES = (10, 10**4, 10**7)
# The name in NumPy or SciPy, the range of the inputs, and the name in torch.special.
ELEMENTARY = {"exp": (-10, 10), "log": (0.01, 100), "sin": (-10, 10), "tanh": (-5, 5)}
SPECIAL = {
    "erf": (-4, 4, "erf"),
    "erfc": (-3, 6, "erfc"),
    "erfinv": (-1, 1, "erfinv"),
    "erfcinv": (0, 2, None),
    "erfcx": (-2, 20, "erfcx"),
    "ndtr": (-6, 6, "ndtr"),
    "ndtri": (0, 1, "ndtri"),
    "gammaln": (0.1, 50, "gammaln"),
    "gamma": (0.1, 30, None),
    "j0": (0.1, 50, "bessel_j0"),
    "j1": (0.1, 50, "bessel_j1"),
    "jn": (0.1, 50, None),
    "y0": (0.1, 50, "bessel_y0"),
    "y1": (0.1, 50, "bessel_y1"),
    "yn": (0.1, 50, None),
    "i0": (0, 20, "i0"),
    "i1": (0, 20, "i1"),
}
Call = Callable[..., Any]


@dataclass(frozen=True)
class Timing:
    function: str
    peer: str
    dtype: str
    size: int
    layout: str
    lockstep_seconds: float
    peer_seconds: float


def pairs(gpu: bool) -> Iterator[tuple[str, str, Call, Call, float, float]]:
    """Yield each function's name, its peer's name, both calls and the range of inputs."""
    if not gpu:
        for name, (low, high) in ELEMENTARY.items():
            yield name, "NumPy", getattr(lockstep, name), getattr(np, name), low, high
    for name, (start, stop, in_torch) in SPECIAL.items():
        ours, theirs = getattr(lockstep.special, name), getattr(scipy.special, name)
        if name in ("jn", "yn"):
            ours, theirs = partial(ours, 5), partial(theirs, 5)
        if not gpu:
            yield name, "scipy.special", ours, theirs, start, stop
        elif in_torch:
            theirs = getattr(importlib.import_module("torch").special, in_torch)
            yield name, "torch.special", ours, theirs, start, stop


def time_on_cpu(call: Call, x: Any, out: Any) -> float:
    """Return the least CPU time of a call. One run is enough where it takes a tenth of a second."""
    calls = max(1, 20_000 // len(x))
    timer = timeit.Timer("call(x, out=out)", timer=time.process_time, globals=locals())
    times = [timer.timeit(calls)]
    while len(times) < 9 and sum(times) < 0.1:
        times.append(timer.timeit(calls))
    return min(times) / calls


def time_on_gpu(call: Call, x: Any, out: Any) -> float:
    """Return the least time for each call of a queue of them, host and GPU together."""
    wait = importlib.import_module("torch").cuda.synchronize

    def queue() -> None:
        for _ in range(30):
            call(x, out=out)
        wait()

    return min(timeit.repeat(queue, number=1, repeat=4)) / 30


def measure(gpu: bool, sizes: list[int]) -> Iterator[Timing]:
    xp = importlib.import_module("torch" if gpu else "numpy")
    drawn = np.random.default_rng(0).uniform(1e-6, 1 - 1e-6, 2 * max(sizes))
    uniform = xp.asarray(drawn, device="cuda" if gpu else "cpu")
    fetch: Call = (lambda tensor: tensor.cpu().numpy()) if gpu else np.asarray
    timer = time_on_gpu if gpu else time_on_cpu
    for dtype, (name, peer, ours, theirs, low, high) in product(("float32", "float64"), pairs(gpu)):
        values = xp.asarray(low + (high - low) * uniform, dtype=getattr(xp, dtype))
        outs = [xp.ones_like(values[: max(sizes)]) for _ in range(2)]
        for size, (layout, step) in product(sizes, (("contiguous", 1), ("strided", 2))):
            x, our_out, their_out = values[::step][:size], outs[0][:size], outs[1][:size]
            seconds = timer(ours, x, our_out), timer(theirs, x, their_out)
            np.testing.assert_allclose(fetch(our_out[-1000:]), fetch(their_out[-1000:]), 1e-3, 1e-4)
            yield Timing(name, peer, dtype, size, layout, *seconds)


def print_table(timings: list[Timing], peer: str, dtype: str) -> None:
    rows: dict[str, list[Timing]] = {}
    for timing in timings:
        if (timing.peer, timing.dtype) == (peer, dtype):
            rows.setdefault(timing.function, []).append(timing)
    columns = list(zip(*rows.values(), strict=True))
    print(
        f"\n{dtype}: microseconds for a call with `out=`, and how many times faster than {peer}\n"
    )
    print("| function |", *(f"{column[0].size:,} {column[0].layout} |" for column in columns))
    print("|---" * (len(columns) + 1) + "|")
    for name, row in rows.items():
        cells = (
            f"{t.lockstep_seconds * 1e6:.2f} ({t.peer_seconds / t.lockstep_seconds:.2f}x) |"
            for t in row
        )
        print(f"| {name} |", *cells)
    means = (
        geometric_mean(t.peer_seconds / t.lockstep_seconds for t in column) for column in columns
    )
    print("| geometric mean |", *(f"{mean:.2f}x |" for mean in means))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+", default=list(SIZES))
    parser.add_argument("--json", type=Path)
    options = parser.parse_args()
    timings = []
    for timing in measure(options.gpu, options.sizes):
        timings.append(timing)
        if options.json:
            options.json.write_text(json.dumps([asdict(each) for each in timings], indent=1))
    for peer, dtype in dict.fromkeys((timing.peer, timing.dtype) for timing in timings):
        print_table(timings, peer, dtype)


if __name__ == "__main__":
    main()
