"""Runs the benchmarks of the CPU or the GPU, and writes their results for bench.report."""

import argparse
import datetime
import importlib.util
import json
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from bench import machine, record
from bench.record import ROOT, Results, Times
from bench.workloads import time_peers

PARTS = {
    "cpu": ("workloads", "two_threads", "numpy", "functions", "small", "compile_time", "cliffs"),
    "gpu": ("workloads", "functions", "small", "cliffs", "jax", "torch"),
}
# What the programs add to the versions.
CONTEXT = ("libdivide", "instruction set")


class Run:
    """Has a method for each part that is not a Python library's."""

    def __init__(self, device: str, folder: Path, seed: int) -> None:
        self.device, self.folder, self.seed = device, folder / "bench", seed
        self.build = record.read(self.folder / "build.json")
        self.versions = machine.versions(device, self.build)
        self.failures: list[str] = []

    def program(self, kind: str) -> Path:
        return self.folder / kind / f"lockstep_bench_{kind}{'_cuda' * (self.device == 'gpu')}"

    def rows(self, kind: str, *options: str, threads: int = 1) -> dict[str, dict[str, Any]]:
        """The fastest row of each name, by case and library."""
        command = [str(self.program(kind)), "--benchmark_format=json", *options]
        environment = {**os.environ, "LOCKSTEP_THREADS": str(threads)}
        output = json.loads(subprocess.check_output(command, env=environment))
        context = output["context"]
        self.versions |= {key: context[key] for key in CONTEXT if key in context}
        best: dict[str, dict[str, Any]] = {}
        for row in sorted(output["benchmarks"], key=lambda row: int(row["family_index"])):
            case, _, library = row["name"].partition("/iterations:")[0].rpartition("/")
            if row.get("error_occurred"):
                self.failures.append(f"{case}/{library}: {row['error_message']}")
            elif row["run_type"] == "iteration":
                earlier = best.setdefault(case, {}).get(library, row)
                best[case][library] = min(earlier, row, key=lambda each: float(each["best_us"]))
        return best

    def times(self, kind: str, *options: str, threads: int = 1) -> Times:
        return {
            case: {library: row["best_us"] for library, row in rows.items()}
            for case, rows in self.rows(kind, *options, threads=threads).items()
        }

    def workloads(self) -> Times:
        return self.times("workloads")

    def two_threads(self) -> Times:
        return self.times("workloads", "--benchmark_filter=/lockstep/", threads=2)

    def small(self) -> Times:
        # The host's threads stage a GPU's transfers.
        return self.times("small", threads=4 if self.device == "gpu" else 1)

    def functions(self) -> Results:
        # A CPU's speed drifts, so its rows take turns.
        turns = ["--benchmark_repetitions=3", "--benchmark_enable_random_interleaving"]
        part: Results = {}
        for case, rows in self.rows("functions", *turns * (self.device == "cpu")).items():
            first = next(iter(rows.values()))
            part[case] = {
                "family": first["label"],
                "us": {k: v["best_us"] for k, v in rows.items()},
            }
            if self.device == "cpu":
                part[case]["ulp"] = {library: round(row["ulp"], 2) for library, row in rows.items()}
            else:
                part[case]["traffic"] = first["traffic"]
        return part

    def compile_time(self) -> Times:
        nvcc = [self.build["nvcc"], "-x", "cu", "-arch=sm_90", "--expt-relaxed-constexpr"]
        compilers = {"host": [self.build["cxx"]], **({"nvcc": nvcc} if nvcc[0] else {})}
        includes = {"lockstep": ROOT / "include", "eigen": Path(self.build["eigen"])}
        times: Times = {name: {} for name in compilers}
        for name, compiler in compilers.items():
            for library in (library for library in includes if includes[library].is_dir()):
                source = ROOT / "bench" / "small" / "compile_time" / f"{library}.cpp"
                flags = ["-std=c++20", "-O2", "-w", f"-I{includes[library]}", "-c", str(source)]
                times[name][library] = compiler_microseconds(compiler + flags)
        return times

    def cliffs(self) -> Results:
        with tempfile.NamedTemporaryFile() as file:
            options = ["--seed", str(self.seed), "--cases", "1400", "--json", file.name]
            subprocess.run([str(self.program("cliffs")), *options], check=True)
            hunt = record.read(Path(file.name))
        large = [case for case in hunt["cases"] if case["arithmetic"] and case["elements"] >= 10**6]
        worst = sorted(large, key=lambda case: -case["ratio"])[:10]
        kept = ("description", "elements", "ratio")
        return {
            "summary": {"seed": self.seed, "cases": len(hunt["cases"]), **hunt["summary"]},
            **{f"case {case['number']}": {key: case[key] for key in kept} for case in worst},
        }

    def python_library(self, package: str, process: ProcessPoolExecutor) -> Times:
        job = process.submit(time_peers.measure, package, self.program("workloads"))
        times, failures = job.result()
        process.shutdown()
        self.failures += failures
        return times


def compiler_microseconds(command: list[str]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.TemporaryDirectory() as folder:
        before = spent()
        subprocess.run([*command, "-o", f"{folder}/program.o"], check=True)
        return (spent() - before) * 1e6


def start_python_libraries(parts: list[str]) -> dict[str, ProcessPoolExecutor]:
    """Each gets a process of its own. One that is not installed is dropped from the parts."""
    processes = {}
    for package in [part for part in parts if part in time_peers.LIBRARIES]:
        if importlib.util.find_spec(package):
            processes[package] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            processes[package].submit(time_peers.load, package)
        else:
            print(f"Going on without {package}, which {sys.executable} lacks", file=sys.stderr)
            parts.remove(package)
    return processes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=PARTS)
    parser.add_argument("parts", nargs="*", help="run only these, and keep the others' results")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "bench")
    parser.add_argument("--results", type=Path, default=record.FOLDER, help="a folder")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the cliffs")
    options = parser.parse_args()
    device, path = options.device, options.results / f"{options.device}.json"
    parts = list(options.parts or PARTS[device])
    if not set(parts) <= set(PARTS[device]):
        parser.error(f"the {device}'s parts are {', '.join(PARTS[device])}")
    if not (options.build / "bench" / "build.json").exists():
        parser.error(f"{options.build} has no benchmarks: run `make bench-build`")

    run = Run(device, options.build, options.seed)
    about = {"hardware": machine.hardware(device), "date": datetime.date.today().isoformat()}
    found: Results = record.read(path) if options.parts and path.exists() else {"machine": about}
    if found["machine"]["hardware"] != about["hardware"]:
        parser.error(f"{path} is from other hardware, so run every part")
    run.versions = found.get("versions", {}) | run.versions
    found |= {"machine": about, "versions": run.versions}
    processes = start_python_libraries(parts)
    for part in parts:
        start = time.monotonic()
        try:
            process = processes.get(part)
            found[part] = run.python_library(part, process) if process else getattr(run, part)()
        except Exception as error:  # noqa: BLE001 - the other parts are still worth having.
            found.pop(part, None)
            run.failures.append(f"{part}: {error!r}")
        record.write(path, found)
        print(f"{part} took {time.monotonic() - start:.0f} s", flush=True)
    if run.failures:
        sys.exit("\n".join(["These failed, and are left out:", *run.failures]))


if __name__ == "__main__":
    main()
