"""Weighted minimax polynomials whose coefficients are floats or doubles.

The target is evaluated once, with Arb, on Chebyshev nodes. Residuals are computed with Arb too, so
the corrections that shrink them need only doubles: least squares first, then Lawson's iteration.
Coefficients are rounded lowest first, and those above are refitted to absorb each rounding.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from flint import arb, arb_mat, arb_poly, ctx
from numpy.typing import NDArray

from .rounding import Precision, Real

Function = Callable[[arb], arb]
Array = NDArray[np.float64]

NODES_PER_COEFFICIENT = 12
LAWSON_STEPS = 50


@dataclass(frozen=True)
class Fit:
    coefficients: list[float]  # lowest power first, fixed ones included
    lows: list[float]  # the low parts of the leading `split` coefficients
    error: float  # the largest weighted error on the nodes, with the rounded coefficients

    @property
    def bits(self) -> float:
        """The error is 2 to the minus this."""
        return -math.log2(self.error) if self.error else math.inf


def evaluate(function: Function, x: arb) -> arb:
    """function(x) to at least 160 bits, or an exact zero, whatever cancels inside it."""
    for doublings in range(6):
        with ctx.workprec(ctx.prec << doublings):
            value = arb(function(x))
        if value.is_finite() and value.rel_accuracy_bits() >= 160:
            return value.mid()
    raise ValueError(f"the function has no accurate value at {x.str(20)}: {value}")


def _nodes(low: arb, high: arb, count: int) -> list[arb]:
    """Chebyshev extrema that just miss both ends and the middle, where targets are often 0 / 0."""
    radius = (high - low) / 2 * (1 - 2.0**-40)
    cosines = (math.cos(math.pi * index / (count - 1)) for index in range(count))
    return [((low + high) / 2 - radius * cosine).mid() for cosine in cosines]


def _lawson(basis: Array, residual: Array, steps: int) -> Array:
    """The combination of columns nearest `residual`: in least squares after one step, and
    approaching minimax after more."""
    orthonormal, triangle = np.linalg.qr(basis)
    emphasis = np.ones(len(residual))
    best, least_error = np.zeros(basis.shape[1]), math.inf
    for _ in range(steps):
        weighted = orthonormal.T * emphasis
        solution = np.linalg.solve(weighted @ orthonormal, weighted @ residual)
        errors = np.abs(residual - orthonormal @ solution)
        if errors.max() < least_error:
            best, least_error = solution, errors.max()
        if least_error == 0:
            break
        emphasis *= errors / errors.max()
        emphasis = emphasis / emphasis.max() + 1e-9
    return np.asarray(np.linalg.solve(triangle, best), dtype=np.float64)


class _Problem:
    """Minimises max |weight * (value - sum of c[k] * offset ** powers[k])| over the nodes."""

    def __init__(
        self, offsets: list[arb], values: list[arb], weights: list[arb], powers: range
    ) -> None:
        self.terms = arb_mat([[w * t**k for k in powers] for t, w in zip(offsets, weights)])
        self.goal = arb_mat([[w * value] for value, w in zip(values, weights)])
        # Corrections are a term times a Chebyshev series, which is well conditioned.
        variable = [t**powers.step for t in offsets]
        low, high = min(variable, key=float), max(variable, key=float)
        to_unit = arb_poly([(low + high) / (low - high), 2 / (high - low)])
        unit = np.array([float(to_unit(value)) for value in variable])
        self.chebyshev_values = np.polynomial.chebyshev.chebvander(unit, len(powers) - 1)
        self.chebyshev = [arb_poly([1]), to_unit]
        while len(self.chebyshev) < len(powers):
            self.chebyshev.append(2 * to_unit * self.chebyshev[-1] - self.chebyshev[-2])

    def residual(self, coefficients: list[arb]) -> Array:
        errors = self.goal - self.terms * arb_mat([[value] for value in coefficients])
        return np.array([float(error) for error in errors.entries()])

    def improve(self, coefficients: list[arb], first_free: int, steps: int) -> None:
        free = len(coefficients) - first_free
        if free == 0:
            return
        term = np.array([float(self.terms[row, first_free]) for row in range(self.terms.nrows())])
        basis = self.chebyshev_values[:, :free] * term[:, None]
        amounts = _lawson(basis, self.residual(coefficients), steps)
        correction = arb_poly([])
        for amount, polynomial in zip(amounts, self.chebyshev):
            correction += polynomial * float(amount)
        for index, change in enumerate(correction.coeffs(), first_free):
            coefficients[index] = (coefficients[index] + change).mid()


def fit(
    target: Function,
    low: Real,
    high: Real,
    degree: int,
    precision: Precision,
    *,
    origin: Real = 0,
    first: int = 0,
    step: int = 1,
    fixed: Sequence[Real] = (),
    split: int = 0,
    absolute: bool = False,
    weight: Function | None = None,
) -> Fit:
    """Fits target(x) on [low, high] with the powers first, first + step, ..., degree of x - origin.

    The error is relative, or absolute, or weight(x) * (target(x) - polynomial). The leading
    coefficients are `fixed` (rounded like the rest), and the leading `split` ones get a low part.
    For a relative fit across a zero, put the origin there and set `first` to 1. For an odd or even
    function set `step` to 2, and fit one side of the origin.
    """
    powers = range(first, degree + 1, step)
    if not arb(low) < arb(high) or len(powers) < max(len(fixed), split, 1):
        raise ValueError(f"cannot fit powers {list(powers)} on [{low}, {high}]")
    nodes = _nodes(arb(low), arb(high), NODES_PER_COEFFICIENT * (len(powers) + 2))
    values = [evaluate(target, x) for x in nodes]
    if weight is not None:
        weights = [arb(weight(x)).mid() for x in nodes]
    else:
        weights = [arb(1) if absolute else 1 / value for value in values]
    problem = _Problem([x - origin for x in nodes], values, weights, powers)

    coefficients = [arb(value) for value in fixed] + [arb(0)] * (len(powers) - len(fixed))
    for _ in range(3):  # each pass gains about 45 bits
        problem.improve(coefficients, len(fixed), steps=1)
    parts = []
    for index in range(len(powers)):
        if index >= len(fixed):
            problem.improve(coefficients, index, LAWSON_STEPS)
        parts.append(precision.split(coefficients[index], 2 if index < split else 1))
        coefficients[index] = sum(map(arb, parts[-1]), arb(0))
    error = float(np.abs(problem.residual(coefficients)).max())
    return Fit([part[0] for part in parts], [part[1] for part in parts[:split]], error)
