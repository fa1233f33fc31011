"""Piecewise polynomials for the Bessel functions of order 0 and 1, up to about 50."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from flint import arb, arb_poly

from .. import DOUBLE, FLOAT, Fit, Header, Precision, fit

Function = Callable[[arb], arb]

FOLDER = "special/bessel"
COLUMNS = 16
MARGIN = 2.0**-16  # covers the rounding of a column's index


def first_kind(order: int, x: arb) -> arb:
    return x.bessel_j(order)


def second_kind(order: int, x: arb) -> arb:
    return x.bessel_y(order)


@dataclass(frozen=True)
class Grid:
    """16 even columns from the knee up and, where `start` is None, 16 half-octaves below it."""

    knee: float
    width: float = math.pi
    start: float | None = None

    def intervals(self) -> list[tuple[float, float]]:
        edges = [self.knee + self.width * column for column in range(COLUMNS + 1)]
        if self.start is None:
            octaves = [self.knee * 2.0**power for power in range(-COLUMNS // 2, 0)]
            edges = [octave * part for octave in octaves for part in (1, 1.5)] + edges
        else:
            edges[0] = self.start
        return list(pairwise(edges))

    def fields(self) -> list[float]:
        """In the order of `GridField`."""
        intervals = self.intervals()
        start, end = intervals[0][0] * (1 + MARGIN), intervals[-1][1] * (1 - MARGIN)
        return [
            start,
            end,
            self.knee,
            1 / self.width,
            48 - self.knee / self.width,
            512 / self.knee,
        ]


def padded(low: float, high: float) -> tuple[float, float]:
    return low * (1 - MARGIN), high * (1 + MARGIN)


def nearby_zero(function: Function, low: float, high: float) -> arb | None:
    """A zero within the interval's width of it, from which every distance in it is exact."""
    reach = min(high - low, 0.5)
    left, right = (
        arb(min(low, max(low - reach, high / 2))),
        arb(min(high + reach, 2 * low)),
    )
    right = max(right, arb(high))
    left_is_negative = function(left) < 0
    if left_is_negative == (function(right) < 0):
        return None
    for _ in range(70):
        middle = ((left + right) / 2).mid()
        if (function(middle) < 0) == left_is_negative:
            left = middle
        else:
            right = middle
    return left


def candidates(low: float, high: float, precision: Precision) -> list[float]:
    """Centres just below the middle, among which to look for coefficients that round well."""
    step = (high - low) * 2.0**-14 / math.e
    return [precision.round((low + high) / 2 - step * index) for index in range(256)]


def rounding_error(value: arb, precision: Precision) -> float:
    return abs(float(value - precision.round(value)))


def value_column(
    function: Function, low: float, high: float, degree: int, precision: Precision
) -> tuple[list[float], Fit]:
    """The centre, the value there, the slope's low part, and the coefficients from the slope up."""
    zero = nearby_zero(function, low, high)
    if zero is None:
        centres = candidates(low, high, precision)
        centre = min(centres, key=lambda x: rounding_error(function(arb(x)), precision))
    else:
        centre = precision.round(zero)
    value = function(arb(centre))
    fit_rest = partial(
        fit,
        lambda x: function(x) - function(arb(centre)),
        *padded(low, high),
        degree,
        precision,
        origin=centre,
        first=1,
        split=1,
        weight=lambda x: 1 / function(x),
    )
    rest = fit_rest()
    if precision is FLOAT and zero is not None:
        # Adding a larger term to the quadratic coefficient has an exact error only on its grid.
        slope, quadratic, cubic = rest.coefficients[:3]
        reach = max(high - centre, centre - low)
        quantum = 2.0 ** (math.frexp(1.5 * reach * cubic)[1] - precision.bits)
        rest = fit_rest(fixed=[arb(slope) + rest.lows[0], round(quadratic / quantum) * quantum])
    return [centre, precision.round(value), *rest.lows, *rest.coefficients], rest


def pair_column(
    kind: Callable[[int, arb], arb], low: float, high: float, degree: int
) -> list[float]:
    """The centre and the coefficients of order 0, whose derivative is fitted to minus order 1."""
    middle = (low + high) / 2 if low > 0 else 0.0
    slope = fit(
        lambda x: -kind(1, x),
        *padded(low, high),
        degree - 1,
        DOUBLE,
        origin=middle,
        fixed=[] if middle else [0],
        split=degree,
        absolute=True,
    )
    parts = zip(slope.coefficients, slope.lows, strict=True)
    series = arb_poly([arb(high) + low for high, low in parts]).integral() + kind(0, arb(middle))

    def about(centre: float) -> list[arb]:
        return list(series(arb_poly([arb(centre) - middle, 1])).coeffs())

    def rounding_cost(centre: float) -> float:
        radius = (high - low) / 2
        return sum(
            rounding_error(value, DOUBLE) * (power * radius ** (power - 1) + radius**power)
            for power, value in enumerate(about(centre)[:6])
        )

    centre = min(candidates(low, high, DOUBLE), key=rounding_cost) if middle else 0.0
    return [centre, *map(DOUBLE.round, about(centre))]


def write_values(name: str, function: Function, grids: dict[Precision, tuple[Grid, int]]) -> None:
    with Header(f"{FOLDER}/{name}_tables.hpp", __name__) as header:
        for precision, (grid, degree) in grids.items():
            columns, fits = zip(
                *(value_column(function, *ends, degree, precision) for ends in grid.intervals())
            )
            header.coefficients(f"{name}_grid", precision, grid.fields(), templated=True)
            comment = f"Relative error 2^{-min(each.bits for each in fits):.1f}."
            header.table(
                f"{name}_pieces",
                precision,
                list(zip(*columns)),
                comment,
                templated=True,
            )


def write_pairs(name: str, kind: Callable[[int, arb], arb], grid: Grid) -> None:
    with Header(f"{FOLDER}/{name}_tables.hpp", __name__) as header:
        header.coefficients(f"{name}_grid", DOUBLE, grid.fields())
        for target, degree in ((FLOAT, 11), (DOUBLE, 18)):
            columns = [pair_column(kind, *ends, degree) for ends in grid.intervals()]
            header.table(f"{name}_pieces_for_{target.name}", DOUBLE, list(zip(*columns)))


def generate() -> None:
    # The even columns run from one extremum to the next.
    quarter, three_quarters = Grid(2.25 * math.pi), Grid(1.75 * math.pi)
    j0_grid, j1_grid = (
        Grid(0.25 * math.pi, start=1.25),
        Grid(0.75 * math.pi, start=0.75 * math.pi),
    )
    write_values("j0", partial(first_kind, 0), {FLOAT: (quarter, 11), DOUBLE: (j0_grid, 17)})
    write_values(
        "j1",
        partial(first_kind, 1),
        {FLOAT: (three_quarters, 11), DOUBLE: (j1_grid, 17)},
    )
    write_values(
        "y0",
        partial(second_kind, 0),
        {FLOAT: (three_quarters, 11), DOUBLE: (three_quarters, 17)},
    )
    write_values("y1", partial(second_kind, 1), {FLOAT: (quarter, 11), DOUBLE: (quarter, 17)})
    write_pairs("jn", first_kind, Grid(-1.625, 3.25, start=0))
    write_pairs("yn", second_kind, quarter)
