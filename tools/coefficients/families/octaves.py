"""Piecewise polynomials over the eight octaves of math/octaves.hpp."""

from collections.abc import Callable
from typing import TypeVar

from tools.coefficients import DOUBLE, FLOAT, Header, Precision
from tools.coefficients.piecewise import Interval, logarithmic_intervals

FRACTION_BITS = {FLOAT: 2, DOUBLE: 1}
# The first interval is centred on 1/4.
START = {FLOAT: 15 / 64, DOUBLE: 14 / 64}
END = {precision: 2**8 * start for precision, start in START.items()}
# An end belongs to the next interval.
JUST_BELOW = 1 - 2.0**-40

Piece = TypeVar("Piece")


def fit_octaves(
    precision: Precision, fit_one: Callable[[Precision, Interval], Piece]
) -> list[Piece]:
    """One fit for each column of the table."""
    low, high = START[precision], END[precision] * JUST_BELOW
    intervals = logarithmic_intervals(low, high, FRACTION_BITS[precision], precision)
    ordered = sorted(intervals, key=lambda interval: interval.column % len(intervals))
    return [fit_one(precision, interval) for interval in ordered]


def generate() -> None:
    with Header("octaves_tables.hpp", __name__) as header:
        for precision in (FLOAT, DOUBLE):
            header.scalar("octaves_start", precision, START[precision], templated=True)
            header.scalar("octaves_end", precision, END[precision], templated=True)
