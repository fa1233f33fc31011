"""Checks and times a Python library's workloads, on the arrays that the C++ benchmark writes."""

import ctypes
import importlib
import inspect
import io
import os
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np

from bench.record import Times
from bench.workloads import peers
from bench.workloads.peers import Array

Call = Callable[..., Array]


class NumPy:
    """How a library is set up, holds arrays and is timed."""

    workloads: Callable[[int], peers.Workloads] = peers.NumPy

    def __init__(self) -> None:
        # glibc then reuses freed memory, so that temporaries cost no page faults.
        trim_threshold, mmap_max = -1, -4
        ctypes.CDLL(None).mallopt(trim_threshold, 2**31 - 1)
        ctypes.CDLL(None).mallopt(mmap_max, 0)

    def upload(self, array: Array) -> Array:
        return array

    def download(self, array: Array) -> Array:
        return np.asarray(array)

    def variants(self, function: Call) -> dict[str, Call]:
        return {"numpy": function}

    def seconds(self, run: Callable[[], Array]) -> float:
        start = time.perf_counter()
        run()
        return time.perf_counter() - start


class Torch(NumPy):
    workloads = peers.Torch

    def __init__(self) -> None:
        # Each workload is a kernel or two, so a pool of compilers costs more than it saves.
        os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
        self.torch = importlib.import_module("torch")
        importlib.import_module("torch._inductor.compile_fx")

    def upload(self, array: Array) -> Array:
        return self.torch.from_numpy(array).cuda()

    def download(self, array: Array) -> Array:
        if not array.is_contiguous():
            raise ValueError("its result is not in row-major order")
        return array.cpu().numpy()

    def variants(self, function: Call) -> dict[str, Call]:
        compiled = self.torch.compile(function, fullgraph=True, dynamic=False)
        return {"torch": function, "torch.compile": compiled}

    def seconds(self, run: Callable[[], Array]) -> float:
        """The GPU is kept busy while the host queues the calls, so that their cost is hidden."""
        start, stop = (self.torch.cuda.Event(enable_timing=True) for _ in range(2))
        self.torch.cuda._sleep(10**7)
        run()
        start.record()
        for _ in range(10):
            run()
        stop.record()
        stop.synchronize()
        return float(start.elapsed_time(stop)) / 1e3 / 10


class Jax(NumPy):
    workloads = peers.Jax

    def __init__(self) -> None:
        os.environ["XLA_PYTHON_CLIENT_MEM_FRACTION"] = "0.4"
        os.environ["JAX_PLATFORMS"] = "cuda"
        self.jax = importlib.import_module("jax")
        self.jax.config.update("jax_enable_x64", True)

    def upload(self, array: Array) -> Array:
        return self.jax.device_put(array)

    def variants(self, function: Call) -> dict[str, Call]:
        return {"jax": self.jax.jit(function)}

    def seconds(self, run: Callable[[], Array]) -> float:
        """JAX has no events, so the queue is long enough to hide the wait at its end."""
        start = time.perf_counter()
        for _ in range(99):
            run()
        run().block_until_ready()
        return (time.perf_counter() - start) / 100


LIBRARIES = {"numpy": NumPy, "torch": Torch, "jax": Jax}


def load(package: str) -> None:
    """Imports take many seconds, and can go on while the GPU is timing something else."""
    LIBRARIES[package]()


def read_arrays(program: Path, library: NumPy) -> dict[str, Any]:
    """The inputs, as the library holds them, and a sample of each of Lockstep's results."""
    arrays = {}
    with subprocess.Popen([program, "--write-arrays"], stdout=subprocess.PIPE) as process:
        stream = cast(io.BufferedReader, process.stdout)
        while heading := stream.readline():
            name, dtype, *shape = heading.decode().split()
            array = np.empty([int(extent) for extent in shape], dtype)
            stream.readinto(array.data)
            arrays[name] = array if name in (*peers.NAMES, "crop") else library.upload(array)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, program)
    return arrays


def measure(package: str, program: Path) -> tuple[Times, list[str]]:
    """Return the best times in microseconds, and what went wrong."""
    library = LIBRARIES[package]()
    arrays = read_arrays(program, library)
    workloads = library.workloads(int(arrays["crop"][0]))
    times: Times = {}
    failures = []
    for name in (name for name in peers.NAMES if name not in workloads.lacks):
        function, wanted = getattr(workloads, name), arrays[name]
        inputs = [arrays[parameter] for parameter in inspect.signature(function).parameters]
        for variant, call in library.variants(function).items():
            try:
                found = library.download(call(*inputs)).reshape(-1)[::101]
                np.testing.assert_allclose(found, wanted, 1e-3, 1e-5 * np.abs(wanted).max())
            except Exception as error:  # noqa: BLE001 - the caller reports it.
                failures.append(f"{name}/{variant}: {error}")
                continue
            best = min(library.seconds(partial(call, *inputs)) for _ in range(5))
            times.setdefault(name, {})[variant] = best * 1e6
    return times, failures
