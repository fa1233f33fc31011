"""Rewrites the generated parts of the README and the docs, and the charts, from bench/results."""

import argparse
import re
import sys
from pathlib import Path
from statistics import geometric_mean

from bench import record
from bench.record import ROOT, Results
from bench.report import chart, functions, small, workloads
from bench.report.markdown import paragraph, ratio

PAGES = ("README.md", "docs/performance.md", "docs/function-speed.md")
GENERATED = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
CAPTION = "The other's time over Lockstep's. Right of the line, Lockstep is faster."


def machine(found: Results) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in found["versions"].items())
    return paragraph(f"{found['machine']['hardware']}, on {found['machine']['date']}: {versions}.")


def headline(gpu: Results, cpu: Results) -> str:
    def speeds(found: Results, peers: dict[str, tuple[str, ...]]) -> str:
        times = workloads.times_of(found)
        means = {name: workloads.mean_ratio(times, *peer) for name, peer in peers.items()}
        return " and ".join(f"**{ratio(mean)}x** {name}" for name, mean in means.items() if mean)

    on_gpu = speeds(gpu, {"`torch.compile`": ("torch.compile",), "Eigen": ("eigen",)})
    on_cpu = speeds(cpu, {"the best of Eigen, xtensor and NumPy": workloads.CPU_LIBRARIES})
    special = " and ".join(
        f"**{ratio(geometric_mean(speed_ups.values()))}x** in {precision}"
        for precision in functions.FORMATS
        if (
            speed_ups := functions.ratios(
                cpu, list(functions.SPECIAL), precision, functions.BEST_PEER
            )
        )
    )
    lines = (
        f"Speed on 12 workloads, {gpu['machine']['hardware']}: {on_gpu}.",
        f"The same on one thread, {cpu['machine']['hardware']}: {on_cpu}.",
        f"17 special functions on that thread, against the fastest accurate library: {special}.",
    )
    return "\n".join(paragraph(f"- {line}", indent="  ") for line in lines)


def generated_blocks(gpu: Results, cpu: Results) -> dict[str, str]:
    on_gpu, on_cpu = [functions.CUDA, functions.FLOOR], [functions.BEST_PEER, functions.AVX2]
    return {
        "headline": headline(gpu, cpu),
        "gpu": machine(gpu),
        "cpu": machine(cpu),
        "gpu workloads": workloads.main_table(gpu, "gpu"),
        "cpu workloads": workloads.main_table(cpu, "cpu"),
        "threads": workloads.threads_table(cpu),
        "awkward shapes": workloads.awkward_table(gpu, cpu),
        "gpu cliffs": workloads.cliffs(gpu, "GPU"),
        "cpu cliffs": workloads.cliffs(cpu, "CPU"),
        "cpu small work": small.pairs_table(cpu["small"], small.CPU_WORK, "ns"),
        "gpu small work": small.pairs_table(gpu["small"], small.GPU_WORK, "µs"),
        "transfers": small.transfers_table(gpu),
        "compile time": small.pairs_table(cpu["compile_time"], small.COMPILERS, "s"),
        "gpu functions": functions.grouped_tables(gpu, on_gpu, "µs"),
        "cpu functions": functions.grouped_tables(cpu, on_cpu, "ns per element"),
        "scalar calls": functions.scalar_table(cpu),
    }


def files(gpu: Results, cpu: Results) -> dict[Path, str]:
    on_gpu, on_cpu = gpu["machine"]["hardware"], f"One thread, {cpu['machine']['hardware']}"
    charts = {
        "workloads": [workloads.panel(gpu, "gpu", on_gpu), workloads.panel(cpu, "cpu", on_cpu)],
        "functions": [
            functions.panel(gpu, functions.CUDA, f"CUDA's own, {on_gpu}"),
            functions.panel(
                cpu, functions.BEST_PEER, f"The best peer, {cpu['machine']['hardware']}"
            ),
        ],
    }
    texts = {
        ROOT / "docs" / "speed" / f"{name}.svg": chart.draw(panels, CAPTION)
        for name, panels in charts.items()
    }
    generated = generated_blocks(gpu, cpu)
    for page in (ROOT / page for page in PAGES):
        texts[page] = GENERATED.sub(
            lambda match: f"{match[1]}\n{generated[match[2]]}\n\n{match[3]}",
            page.read_text("utf-8"),
        )
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.report", description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file would change")
    check = parser.parse_args().check
    try:
        texts = files(*(record.read(record.FOLDER / f"{half}.json") for half in ("gpu", "cpu")))
    except KeyError as missing:
        sys.exit(f"The results lack {missing}: run that part of bench.measure again")
    for path, text in texts.items():
        if not path.exists() or path.read_text("utf-8") != text:
            if check:
                sys.exit(f"{path} does not match bench/results: run `python3 -m bench.report`")
            path.write_text(text, "utf-8")
            print("Rewrote", path.relative_to(ROOT))


if __name__ == "__main__":
    main()
