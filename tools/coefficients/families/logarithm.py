"""The logarithms."""

import math
from fractions import Fraction

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Header, Precision, fit


def exact_reciprocal(low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
    """The c for which m c - 1 is smallest on [low, high) and needs no rounding, and that size."""
    if low < 1 < high:
        return Fraction(1), high - 1
    spacing = 1 if low > 1 else Fraction(1, 2)  # of m, in ULP of 1
    choices = []
    for numerator in range(128, 384):
        reciprocal = Fraction(numerator, 256)
        size = max(1 - low * reciprocal, high * reciprocal - 1)
        if size <= 2 * spacing / Fraction(reciprocal.denominator):
            choices.append((reciprocal, size))
    return min(choices, key=lambda choice: choice[1])


def on_grid(value: arb, precision: Precision) -> list[arb]:
    """Two parts. The first is so coarse that its sum with any k ln 2 on the same grid is exact."""
    grid = 2.0 ** (-17 if precision is FLOAT else -43)
    head = arb(round(float(value) / grid) * grid)
    return [head, value - head]


def write_log(header: Header, precision: Precision) -> None:
    single = precision is FLOAT
    count = 32 if single else 16
    # Edges are evenly spaced in bit pattern, with 1 in the middle of an interval.
    patterns = [Fraction(2 * index - 1, 2 * count) - Fraction(1, 2) for index in range(count + 1)]
    edges = [1 + (pattern if pattern > 0 else pattern / 2) for pattern in patterns]
    reciprocals, sizes = zip(*map(exact_reciprocal, edges, edges[1:]), strict=True)
    columns = [[float(c), *on_grid(-arb(float(c)).log(), precision)] for c in reciprocals]
    comment = "For each interval of m: c near 1 / m, then -log c in two parts."
    rows = list(zip(*columns, strict=True))
    header.table("log_intervals", precision, rows, comment, templated=True)
    header.scalar("log_first_edge", precision, float(edges[0]), templated=True)
    ln2 = on_grid(arb.const_log2(), precision)
    header.coefficients("ln2_coarse_parts", precision, ln2, templated=True)
    log10_e = precision.split(1 / arb.const_log10())
    header.coefficients("log10_e_parts", precision, log10_e, templated=True)

    radius = math.nextafter(float(max(sizes)), 1)
    series = fit(arb.log1p, -radius, radius, 4 if single else 10, precision, first=1, fixed=[1])
    comment = f"log(1 + r) / r, |r| <= {radius:.4f}."
    header.polynomial("log_series", precision, series, comment, templated=True)
    series = fit(
        arb.log1p,
        -radius,
        radius,
        6 if single else 12,
        precision,
        first=1,
        fixed=[1, -0.5],
        split=3,
    )
    header.polynomial("log_wide_series", precision, series, comment, templated=True)


def generate() -> None:
    with Header("elementary/exponential/log_tables.hpp", __name__) as header:
        for precision in (FLOAT, DOUBLE):
            write_log(header, precision)
        series = fit(arb.log1p, -1 / 3, 1 / 3, 10, FLOAT, first=1, fixed=[1, -0.5])
        header.polynomial("log_binade_series", FLOAT, series, "log(1 + r) / r, |r| <= 1/3.")
