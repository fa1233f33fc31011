"""Rewrites the table in docs/accuracy.md, and its plots, from the output of lockstep_accuracy."""

import argparse
import csv
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

DOCS = Path(__file__).resolve().parents[2] / "docs"
TABLE = re.compile(r"(<!-- generated table -->\n).*(<!-- end of generated table -->)", re.DOTALL)
FORMATS = ("float", "double")
COLOURS = {"glibc": "#e08214", "Lockstep": "#2166ac"}

PLOTTED = {
    "algebraic": ("rsqrt", "cbrt"),
    "exponential": ("exp", "log", "sinh", "tanh"),
    "trigonometric": ("sin", "tan", "asin", "atan"),
    "error": ("erf", "erfc", "erfinv", "normcdf"),
    "gamma": ("lgamma", "tgamma", "digamma"),
    "bessel": ("j0", "j1", "y0", "y1"),
    "modified_bessel": ("cyl_bessel_i0", "cyl_bessel_i1", "cyl_bessel_k0", "cyl_bessel_k1"),
}

# Where a function is not NaN, for those that are NaN somewhere.
DOMAINS = {
    "x ≥ 0": "sqrt rsqrt log log2 log10 y0 y1 yn "
    "cyl_bessel_k0 cyl_bessel_k1 cyl_bessel_k0e cyl_bessel_k1e",
    "x ≥ -1": "log1p",
    "x ≥ 1": "acosh",
    "-1 to 1": "asin acos atanh erfinv",
    "0 to 1": "normcdfinv",
    "0 to 2": "erfcinv",
    "finite": "sin cos tan sinpi cospi",
    "not -1, -2, …": "tgamma digamma",
    "x ≥ 0, or whole y": "pow",
    "finite x, y ≠ 0": "fmod",
}

Result = dict[str, str]


def severity(result: Result) -> tuple[float, int]:
    return float(result["error"]) / (float(result["bound"]) or 1), int(result["inputs"])


def cells(results: list[Result]) -> list[str]:
    worst = max(results, key=severity)
    if any(int(result["failures"]) for result in results):
        raise SystemExit(f"{worst['function']} failed in {worst['type']}; nothing was written")
    bound = worst["bound"]
    error = f"{np.ceil(float(worst['error']) * 1000) / 1000:.3f}"
    if worst["function"] in ("jn", "yn") and worst["type"] == "double":
        error, bound = f"{error} of {bound}", "4 + n/4"
    if worst["type"] == "float" and all(result["mode"] != "all" for result in results):
        error += " (sampled)"
    arguments = worst["worst"].removeprefix(worst["function"]).strip("()")
    return [bound, error, f"`{arguments}`" if float(worst["error"]) else ""]


def table(paths: list[Path]) -> str:
    results: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        for result in csv.DictReader(path.read_text().splitlines()):
            # A file of cases holds rounded values, so its errors are not true errors.
            if result["mode"] != "cases":
                results[result["function"]][result["type"]].append(result)
    domains = {name: domain for domain, names in DOMAINS.items() for name in names.split()}
    titles = [title for name in FORMATS for title in (f"{name} bound", "error", "worst input")]
    lines = [["function", "domain", *titles], ["---"] * (2 + len(titles))]
    for name, by_format in results.items():
        measured = [cell for precision in FORMATS for cell in cells(by_format[precision])]
        lines.append([f"`{name}`", domains.get(name, "all"), *measured])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def plot(path: Path) -> None:
    curves: dict[tuple[str, str, str], list[tuple[float, float]]] = defaultdict(list)
    for name, precision, library, x, error in csv.reader(path.read_text().splitlines()):
        if error != "inf":  # a wrong special value has no place on the axis
            curves[name, precision, library].append((float(x), float(error)))
    (DOCS / "accuracy").mkdir(exist_ok=True)
    for family, names in PLOTTED.items():
        figure = Figure(figsize=(2.8 * len(names), 4.2), dpi=80, layout="constrained")
        for precision, row in zip(FORMATS, figure.subplots(2, len(names)), strict=True):
            for name, axes in zip(names, row, strict=True):
                largest = 1.0
                for library, colour in COLOURS.items():
                    if points := curves[name, precision, library]:
                        axes.plot(*np.transpose(points), ".", ms=1.5, color=colour, label=library)
                        largest = max(largest, *(error for _, error in points))
                if largest > 10:
                    axes.set_yscale("symlog", linthresh=1, linscale=np.log10(largest) / 3)
                    axes.set_yticks([0, *10.0 ** np.arange(0, np.log10(largest), 4)])
                axes.set_ylim(0, largest * (3 if largest > 10 else 1.05))
                axes.set_title(f"{name}, {precision}", fontsize=10)
            row[0].set_ylabel("error, ULP")
        labelled = {line.get_label(): line for axes in figure.axes for line in axes.lines}
        figure.legend(
            handles=[*labelled.values()], loc="outside lower center", ncols=2, markerscale=6
        )
        picture = DOCS / "accuracy" / f"{family}.png"
        figure.savefig(picture)
        Image.open(picture).convert("RGB").quantize(16).save(picture, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+", help="written by --results")
    parser.add_argument("--curves", type=Path, help="written by --curves")
    arguments = parser.parse_args()
    page = DOCS / "accuracy.md"
    rows = table(arguments.results)
    page.write_text(TABLE.sub(lambda found: found[1] + rows + found[2], page.read_text()))
    if arguments.curves:
        plot(arguments.curves)


if __name__ == "__main__":
    main()
