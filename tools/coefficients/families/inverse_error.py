"""The inverses of the error function and of the normal distribution function."""

import math

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Header, Precision
from tools.coefficients.minimax import Function
from tools.coefficients.piecewise import (
    Column,
    Interval,
    fit_rest,
    logarithmic_intervals,
    write_columns,
)

INTERVAL_BITS = 1
# As fractions of the probability at which the inverse is zero.
CENTRAL_START = 0.625
TAIL_END = {FLOAT: 0.625 * 2**-15, DOUBLE: 0.625 * 2**-7}
DEGREE = {FLOAT: 6, DOUBLE: 14}
TAIL_DEGREE = {FLOAT: 6, DOUBLE: 14}


def column_of(
    target: Function, interval: Interval, degree: int, precision: Precision, head: float | None
) -> Column:
    chosen = head or precision.round(target(arb(interval.centre)))
    rest = fit_rest(
        lambda x: target(x) - chosen, lambda x: 1 / target(x), interval, degree, precision
    )
    return Column(interval, chosen, rest)


def write_inverse(
    header: Header, name: str, precision: Precision, inverse: Function, root: float, slope: float
) -> None:
    """Tables of inverse(q) for q in (0, root], where inverse(q) is near slope * (root - q)."""
    tail_end = TAIL_END[precision] * root
    columns = []
    for interval in logarithmic_intervals(tail_end, root, INTERVAL_BITS, precision):
        central = interval.low >= CENTRAL_START * root
        target = (lambda q: inverse(q) / (root - q)) if central else inverse
        head = slope if interval.centre == root else None
        columns.append(column_of(target, interval, DEGREE[precision], precision, head))
    comment = f"The size of {name}(q), over {root} - q from q = {CENTRAL_START * root} up."
    write_columns(header, f"{name}_table", precision, columns, comment)

    logarithms = (-math.log(tail_end), -precision.least_exponent * math.log(2))
    columns = [
        column_of(lambda w: inverse((-w).exp()), interval, TAIL_DEGREE[precision], precision, None)
        for interval in logarithmic_intervals(*logarithms, INTERVAL_BITS, precision)
    ]
    comment = f"The size of {name}(exp(-w))."
    write_columns(header, f"{name}_tail_table", precision, columns, comment)


def generate() -> None:
    with Header("special/error/erfcinv_tables.hpp", __name__) as header:
        for precision in (FLOAT, DOUBLE):
            # A slope of 1 keeps the product exact where erfinv is subnormal.
            write_inverse(header, "erfcinv", precision, arb.erfcinv, root=1, slope=1)
    with Header("special/error/normcdfinv_tables.hpp", __name__) as header:
        for precision in (FLOAT, DOUBLE):
            write_inverse(
                header,
                "normcdfinv",
                precision,
                lambda q: (2 * q).erfcinv() * arb(2).sqrt(),
                root=0.5,
                slope=2.5,
            )
