"""The error function, its complements and the normal distribution function."""

from dataclasses import dataclass
from functools import partial

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Header, Precision, fit
from tools.coefficients.minimax import Function
from tools.coefficients.piecewise import (
    Column,
    Interval,
    fit_rest,
    logarithmic_intervals,
    uniform_intervals,
    write_columns,
)

FOLDER = "special/error"
INTERVAL_BITS = {FLOAT: 3, DOUBLE: 2}
NORMAL_SHIFT_AND_END = {FLOAT: (1, 14.375), DOUBLE: (3, 39)}


def erfcx(x: arb) -> arb:
    return x.erfc() * (x * x).exp()


def x_erfcx(inverse_square: arb) -> arb:
    """x erfcx(x) from 1 / x^2, for an x so large that Arb only bounds erfc(x)."""
    square = 1 / inverse_square
    return square.hypgeom_u(0.5, 0.5) * (square / arb.pi()).sqrt()


def normal_tail(x: arb) -> arb:
    return (x / arb(2).sqrt()).erfc() / 2


def decay(rate: float, x: arb) -> arb:
    return (-rate * x).exp()


def write_erf(header: Header, precision: Precision, step: float, degree: int) -> None:
    def column(interval: Interval) -> Column:
        centre = arb(interval.centre)
        # A slope of 1 keeps the product exact where it is subnormal.
        slope = precision.round(centre.erf() / centre) if interval.centre else 1.0
        rest = fit_rest(
            lambda x: x.erf() - slope * x,
            lambda x: 1 / x.erf(),
            interval,
            degree,
            precision,
            fixed=[] if interval.centre else [arb(0)],
        )
        return Column(interval, slope, rest)

    columns = [column(interval) for interval in uniform_intervals(step, 16)]
    header.scalar("erf_step", precision, step, templated=True)
    write_columns(header, "erf_table", precision, columns, "erf(x) = head * x + rest.")


@dataclass(frozen=True)
class Widening:
    """A function tabulated from 0 up, on intervals that widen in step with x + shift."""

    name: str
    target: Function
    comment: str
    short_heads: bool = False

    def write(
        self, header: Header, precision: Precision, shift: float, end: float, degree: int
    ) -> None:
        intervals = logarithmic_intervals(0, end, INTERVAL_BITS[precision], precision, shift)
        columns = [self._column(interval, precision, degree) for interval in intervals]
        header.scalar(f"{self.name}_shift", precision, shift, templated=True)
        header.scalar(f"{self.name}_end", precision, end, templated=True)
        write_columns(header, f"{self.name}_table", precision, columns, self.comment)

    def _column(self, interval: Interval, precision: Precision, degree: int) -> Column:
        value = self.target(arb(interval.centre))
        head = precision.round(value)
        if self.short_heads:
            # The last place of the largest x^2 / 2, so that a sum with it less the head is exact.
            grid = 2.0 ** ((-precision.least_exponent).bit_length() - precision.bits)
            head = round(head / grid) * grid
        rest = fit_rest(
            lambda x: self.target(x) - head,
            lambda x: 1 / self.target(x),
            interval,
            degree,
            precision,
            fixed=[] if interval.centre else [value - head],
        )
        return Column(interval, head, rest)


ERFCX = Widening("erfcx", erfcx, "erfcx(x).")
NORMCDF = Widening(
    "normcdf", lambda x: normal_tail(x) * (x * x / 2).exp(), "normcdf(-x) e^(x^2 / 2)."
)
LOG_NORMCDF_LEFT = Widening(
    "log_normcdf_left",
    lambda x: normal_tail(x).log() + x * x / 2,
    "log(normcdf(-x)) + x^2 / 2.",
    short_heads=True,
)
LOG_NORMCDF_RIGHT = Widening(
    "log_normcdf_right",
    lambda x: -(-normal_tail(x)).log1p() * (x * x / 2).exp(),
    "-log(normcdf(x)) e^(x^2 / 2).",
)


def write_erfcx(header: Header, precision: Precision, degree: int, far_degree: int) -> None:
    end = 27.5
    ERFCX.write(header, precision, shift=2, end=end, degree=degree)
    series = fit(x_erfcx, 0, end**-2, far_degree, precision, fixed=[arb.pi().rsqrt()], split=1)
    comment = "x erfcx(x) in powers of 1 / x^2."
    header.polynomial("erfcx_far", precision, series, comment, templated=True)


def write_log_normcdf(
    header: Header, precision: Precision, left_degree: int, right_degree: int, far_degree: int
) -> None:
    shift, end = NORMAL_SHIFT_AND_END[precision]
    LOG_NORMCDF_LEFT.write(header, precision, shift, end, left_degree)
    LOG_NORMCDF_RIGHT.write(header, precision, shift, end, right_degree)
    series = fit(
        lambda z: (x_erfcx(2 * z) / arb(2).sqrt()).log(),
        0,
        end**-2,
        far_degree,
        precision,
        weight=lambda _: arb(2 / end**2),
    )
    comment = "log(x normcdf(-x)) + x^2 / 2 in powers of 1 / x^2."
    header.polynomial("log_normcdf_far", precision, series, comment, templated=True)


def write_decay(header: Header, precision: Precision, step_count: int, degree: int) -> None:
    # A product with the largest count of steps is exact.
    bits = precision.bits - (-precision.least_exponent * step_count).bit_length()
    parts = precision.split(arb.const_log2(), bits=bits)
    header.coefficients("ln2_short_parts", precision, parts, templated=True)
    for name, rate in (("erfc_decay", 1), ("normal_decay", 0.5)):
        radius = arb.const_log2() * 0.51 / step_count / rate
        series = fit(
            partial(decay, rate),
            *(-radius, radius, degree, precision),
            fixed=[1, -rate],
        )
        header.polynomial(name, precision, series, f"e^(-{rate} r) in a step.", templated=True)


def generate() -> None:
    with Header(f"{FOLDER}/gaussian_tables.hpp", __name__) as header:
        write_decay(header, FLOAT, step_count=32, degree=3)
        write_decay(header, DOUBLE, step_count=16, degree=6)
    with Header(f"{FOLDER}/erf_tables.hpp", __name__) as header:
        write_erf(header, FLOAT, step=33 / 128, degree=5)
        write_erf(header, DOUBLE, step=49 / 128, degree=12)
    with Header(f"{FOLDER}/erfcx_tables.hpp", __name__) as header:
        write_erfcx(header, FLOAT, degree=5, far_degree=2)
        write_erfcx(header, DOUBLE, degree=14, far_degree=5)
    with Header(f"{FOLDER}/normcdf_tables.hpp", __name__) as header:
        NORMCDF.write(header, FLOAT, *NORMAL_SHIFT_AND_END[FLOAT], degree=5)
        NORMCDF.write(header, DOUBLE, *NORMAL_SHIFT_AND_END[DOUBLE], degree=14)
    with Header(f"{FOLDER}/log_normcdf_tables.hpp", __name__) as header:
        write_log_normcdf(header, FLOAT, left_degree=4, right_degree=5, far_degree=2)
        write_log_normcdf(header, DOUBLE, left_degree=12, right_degree=16, far_degree=4)
