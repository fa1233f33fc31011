"""Piecewise polynomials in the layout that math/piecewise.hpp reads."""

import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from flint import arb, arb_poly

from .header import Header
from .minimax import Fit, Function, fit
from .rounding import DOUBLE, Precision

HIGHER_TERM_SHIFT = 34  # the lower term's share of a word, with its sign and exponent
HIGHER_TERM_BITS = 64 - HIGHER_TERM_SHIFT


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    centre: float
    column: int


@dataclass(frozen=True)
class Column:
    """A head, which the caller adds last, and the polynomial for the rest."""

    interval: Interval
    head: float
    rest: Fit


def uniform_intervals(step: float, count: int) -> list[Interval]:
    """Those about 0, step, 2 step and so on, from 0 upward."""
    return [
        Interval(max(index - 0.5, 0) * step, (index + 0.5) * step, index * step, index)
        for index in range(count)
    ]


def logarithmic_intervals(
    low: float, high: float, bits: int, precision: Precision, shift: float = 0
) -> list[Interval]:
    """Those that cover [low, high], about the x for which x + shift has `bits` fraction bits."""
    bias = 2 - precision.least_exponent - precision.bits

    def centre(index: int) -> float:
        exponent, fraction = divmod(index, 1 << bits)
        return math.ldexp(1 + fraction / (1 << bits), exponent - bias) - shift

    def nearest(x: float) -> int:
        significand, exponent = math.frexp(x + shift)
        return ((exponent + bias - 2) << bits) + int(math.ldexp(significand, bits + 1) + 0.5)

    return [
        Interval(
            max((centre(index - 1) + centre(index)) / 2, low),
            min((centre(index) + centre(index + 1)) / 2, high),
            centre(index),
            index,
        )
        for index in range(nearest(low), nearest(high) + 1)
    ]


def _to_bits(value: float) -> int:
    return int.from_bytes(struct.pack(">d", value))


def _nearest_ending_in(value: float, ending: int, places: int) -> float:
    """The double nearest `value` whose last `places` bits are `ending`."""
    leading = (_to_bits(value) - ending + (1 << places - 1)) >> places
    return float(struct.unpack(">d", (leading << places | ending).to_bytes(8))[0])


def _paired_terms(
    coefficients: Sequence[float], interval: Interval, first_paired: int
) -> list[float]:
    """The high coefficients as the rows will hold them: the higher of a pair in the last bits of
    the lower. Lower terms absorb what they can of each rounding."""
    terms = np.array(coefficients)
    domain = [interval.low - interval.centre, interval.high - interval.centre]
    for degree in range(len(terms) - 1, first_paired - 1, -1):
        if (degree - first_paired) % 2 == 0:
            higher_term = _to_bits(terms[degree + 1]) >> HIGHER_TERM_SHIFT
            stored = _nearest_ending_in(terms[degree], higher_term, HIGHER_TERM_BITS)
        else:
            stored = _nearest_ending_in(terms[degree], 0, HIGHER_TERM_SHIFT)
        chebyshev = np.polynomial.Chebyshev.basis(degree, domain)
        monic = chebyshev.convert(kind=np.polynomial.Polynomial).coef
        terms[:degree] += (stored - terms[degree]) * monic[:-1] / monic[-1]
        terms[degree] = stored
    return [float(term) for term in terms[first_paired:]]


def fit_rest(
    rest: Function,
    weight: Function,
    interval: Interval,
    degree: int,
    precision: Precision,
    fixed: Sequence[arb] = (),
    first_paired: int = 9,
) -> Fit:
    """Fits rest(x) in powers of x - centre, minimising the error times weight(x)."""

    def fit_up_to(last: int, target: Function) -> Fit:
        low, high, origin = interval.low, interval.high, interval.centre
        return fit(target, low, high, last, precision, origin=origin, fixed=fixed, weight=weight)

    whole = fit_up_to(degree, rest)
    if degree < first_paired:
        return whole
    if precision != DOUBLE or (degree - first_paired) % 2 == 0:
        raise ValueError(
            f"the terms of a {precision.name} polynomial of degree {degree} cannot pair"
        )
    paired = _paired_terms(whole.coefficients, interval, first_paired)
    upper = arb_poly([0] * first_paired + paired)
    lower = fit_up_to(first_paired - 1, lambda x: rest(x) - upper(x - interval.centre))
    return Fit(lower.coefficients + paired[::2], [], lower.error)


def write_columns(
    header: Header, name: str, precision: Precision, columns: Sequence[Column], comment: str
) -> None:
    """Writes the table `name<T>`. An interval's column is its number modulo the width."""
    width = 16 if len(columns) <= 16 else 32
    if len(columns) > width:
        raise ValueError(f"{name} has {len(columns)} intervals, too many for one look-up")
    fits = [Fit([0.0] * len(columns[0].rest.coefficients), [0.0], 0)] * width
    for column in columns:
        entries = Fit(column.rest.coefficients, [column.head], column.rest.error)
        fits[column.interval.column % width] = entries
    header.piecewise(name, precision, fits, comment, templated=True)
