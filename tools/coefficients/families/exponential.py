"""exp, exp2, expm1 and the hyperbolic functions."""

import math

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Fit, Header, Precision, fit

FOLDER = "elementary/exponential"
# A rounded quotient leaves the remainder slightly past half a step.
HALF_STEP = 0.50002
TANH_OFFSET = 0.75


def write_exp(header: Header, precision: Precision) -> None:
    single = precision is FLOAT
    ln2 = arb.const_log2()
    radius = ln2 * HALF_STEP
    for name, value in (("ln2_parts", ln2), ("ln10_parts", arb.const_log10())):
        header.coefficients(name, precision, precision.split(value), templated=True)
    header.coefficients("log2_e_parts", precision, precision.split(1 / ln2), templated=True)

    series = fit(arb.exp, -radius, radius, 6 if single else 11, precision, fixed=[1, 1])
    header.polynomial("exp_series", precision, series, "e^r, |r| <= ln 2 / 2.", templated=True)
    series = fit(lambda r: 2**r, -0.5, 0.5, 6 if single else 11, precision, fixed=[1])
    header.polynomial("exp2_series", precision, series, "2^r, |r| <= 1/2.", templated=True)
    series = fit(
        arb.expm1,
        -radius,
        radius,
        7 if single else 12,
        precision,
        first=1,
        fixed=[1, 0.5],
    )
    header.polynomial("expm1_series", precision, series, "(e^r - 1) / r.", templated=True)

    steps = 32 if single else 16
    exact = [(ln2 * step / steps).exp() for step in range(steps)]
    powers = [precision.round(value) for value in exact]
    errors = [value / power - 1 for value, power in zip(exact, powers, strict=True)]
    comment = f"2^(j / {steps}), and what rounding took from it, relatively."
    header.table("exp_steps", precision, [powers, errors], comment, templated=True)
    radius = ln2 * 0.51 / steps
    series = fit(arb.exp, -radius, radius, 3 if single else 7, precision, fixed=[1, 1])
    header.polynomial("exp_step_series", precision, series, "e^r in a step.", templated=True)


def write_hyperbolic(header: Header, precision: Precision) -> None:
    single = precision is FLOAT
    radius = arb.const_log2() * HALF_STEP
    series = fit(arb.cosh, 0, radius, 6 if single else 12, precision, step=2, fixed=[1])
    header.polynomial("cosh_series", precision, series, "cosh r, in r^2.", templated=True)
    series = fit(arb.sinh, 0, radius, 7 if single else 11, precision, first=1, step=2, fixed=[1])
    header.polynomial("sinh_series", precision, series, "sinh r / r, in r^2.", templated=True)


def tanh_interval(low: float, high: float) -> tuple[float, Fit]:
    """A centre near the middle whose tanh is a float to many more bits, and the fit about it."""
    if low == 0:
        series = fit(
            lambda x: x.tanh() - x,
            0,
            high,
            5,
            FLOAT,
            fixed=[0, 0, 0],
            weight=lambda x: 1 / x,
        )
        return 0, series

    def miss(x: float) -> float:
        return abs(FLOAT.round(math.tanh(x)) - math.tanh(x))

    middle = FLOAT.round(math.tanh((low + high) / 2))
    spacing = math.ulp(middle) * 2.0**29
    values = (middle + step * spacing for step in range(-400, 401))
    centres = (FLOAT.round(math.atanh(value)) for value in values if value < 1)
    near = [x for x in centres if abs(x - (low + high) / 2) < (high - low) / 4]
    centre = min(near, key=lambda x: (max(miss(x), spacing / 1024), abs(2 * x - low - high)))
    return centre, fit(arb.tanh, low, high, 5, FLOAT, origin=centre, fixed=[arb(centre).tanh()])


def write_tanh(header: Header) -> None:
    """Eight intervals to each binade of x + 3/4, in the columns that its bits name."""
    columns = [[0.0] * 7 for _ in range(32)]
    for code in range(126 * 8 + 4, 130 * 8 + 2):
        low, high = (
            math.ldexp(1 + edge % 8 / 8, edge // 8 - 127) - TANH_OFFSET for edge in (code, code + 1)
        )
        centre, series = tanh_interval(low, high)
        columns[code % 32] = [centre, *series.coefficients]
    comment = "A centre, then tanh about it. The first interval holds tanh x - x."
    header.table("tanh_intervals", FLOAT, list(zip(*columns, strict=True)), comment)
    header.scalar("tanh_offset", FLOAT, TANH_OFFSET)


def generate() -> None:
    with Header(f"{FOLDER}/exp_tables.hpp", __name__) as header:
        for precision in (FLOAT, DOUBLE):
            write_exp(header, precision)
    with Header(f"{FOLDER}/hyperbolic_tables.hpp", __name__) as header:
        for precision in (FLOAT, DOUBLE):
            write_hyperbolic(header, precision)
        write_tanh(header)
