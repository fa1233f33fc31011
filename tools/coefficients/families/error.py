"""The error function, its complements and the normal distribution function."""

from flint import arb

from tools.coefficients import DOUBLE, FLOAT, Header, Precision, fit
from tools.coefficients.minimax import Function
from tools.coefficients.piecewise import (
    Column,
    fit_rest,
    logarithmic_intervals,
    uniform_intervals,
    write_columns,
)

FOLDER = "special/error"
INTERVAL_BITS = {FLOAT: 3, DOUBLE: 2}


def erfcx(x: arb) -> arb:
    return x.erfc() * (x * x).exp()


def x_erfcx(inverse_square: arb) -> arb:
    """x erfcx(x) from 1 / x^2, for an x so large that Arb only bounds erfc(x)."""
    square = 1 / inverse_square
    return square.hypgeom_u(0.5, 0.5) * (square / arb.pi()).sqrt()


def normal_tail(x: arb) -> arb:
    return (x / arb(2).sqrt()).erfc() / 2


def write_erf(header: Header, precision: Precision, step: float, degree: int) -> None:
    columns = []
    for interval in uniform_intervals(step, 16):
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
        columns.append(Column(interval, slope, rest))
    header.scalar("erf_step", precision, step, templated=True)
    write_columns(header, "erf_table", precision, columns, "erf(x) = head * x + rest.")


def write_shifted(
    header: Header,
    name: str,
    precision: Precision,
    target: Function,
    comment: str,
    *,
    shift: float,
    end: float,
    degree: int,
    logarithm: bool,
) -> None:
    """A table of `target` on [0, end], in intervals that widen with x + shift."""
    columns = []
    for interval in logarithmic_intervals(
        0, end, INTERVAL_BITS[precision], precision, shift
    ):
        value = target(arb(interval.centre))
        head = precision.round(value)
        if logarithm:
            # On this grid, its sum with any exponent that leaves a result is exact.
            grid = 2.0 ** ((-precision.least_exponent).bit_length() - precision.bits)
            head = round(head / grid) * grid
        rest = fit_rest(
            lambda x: target(x) - head,
            lambda x: arb(1) if logarithm else 1 / target(x),
            interval,
            degree,
            precision,
            fixed=[] if interval.centre else [value - head],
        )
        columns.append(Column(interval, head, rest))
    header.scalar(f"{name}_shift", precision, shift, templated=True)
    header.scalar(f"{name}_end", precision, end, templated=True)
    write_columns(header, f"{name}_table", precision, columns, comment)


def generate() -> None:
    with Header(f"{FOLDER}/erf_tables.hpp", __name__) as header:
        write_erf(header, FLOAT, 33 / 128, 5)
        write_erf(header, DOUBLE, 49 / 128, 12)

    with Header(f"{FOLDER}/erfc_tables.hpp", __name__) as header:
        for precision, shift, end, degree in (
            (FLOAT, 1, 10.25, 4),
            (DOUBLE, 2, 27.5, 12),
        ):
            write_shifted(
                header,
                "erfc",
                precision,
                lambda x: erfcx(x).log(),
                "log(erfc(x)) + x^2.",
                shift=shift,
                end=end,
                degree=degree,
                logarithm=True,
            )

    normal_ranges = {FLOAT: (1, 14.375), DOUBLE: (3, 39)}
    with Header(f"{FOLDER}/normcdf_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 4), (DOUBLE, 12)):
            shift, end = normal_ranges[precision]
            write_shifted(
                header,
                "normcdf",
                precision,
                lambda x: normal_tail(x).log() + x * x / 2,
                "log(normcdf(-x)) + x^2 / 2.",
                shift=shift,
                end=end,
                degree=degree,
                logarithm=True,
            )

    with Header(f"{FOLDER}/log_normcdf_tables.hpp", __name__) as header:
        for precision, degree, far_degree in ((FLOAT, 5, 2), (DOUBLE, 16, 4)):
            shift, end = normal_ranges[precision]
            write_shifted(
                header,
                "log_normcdf",
                precision,
                lambda x: (-(-normal_tail(x)).log1p()).log() + x * x / 2,
                "log(-log(normcdf(x))) + x^2 / 2.",
                shift=shift,
                end=end,
                degree=degree,
                logarithm=True,
            )
            series = fit(
                lambda z: (x_erfcx(2 * z) / arb(2).sqrt()).log(),
                0,
                end**-2,
                far_degree,
                precision,
                weight=lambda _: arb(2 / end**2),
            )
            comment = "log(x normcdf(-x)) + x^2 / 2 in powers of 1 / x^2."
            header.polynomial(
                "log_normcdf_far", precision, series, comment, templated=True
            )

    with Header(f"{FOLDER}/erfcx_tables.hpp", __name__) as header:
        for precision, degree, far_degree in ((FLOAT, 5, 2), (DOUBLE, 14, 5)):
            end = 27.5
            write_shifted(
                header,
                "erfcx",
                precision,
                erfcx,
                "erfcx(x).",
                shift=2,
                end=end,
                degree=degree,
                logarithm=False,
            )
            series = fit(
                x_erfcx,
                0,
                end**-2,
                far_degree,
                precision,
                fixed=[arb.pi().rsqrt()],
                split=1,
            )
            comment = "x erfcx(x) in powers of 1 / x^2."
            header.polynomial("erfcx_far", precision, series, comment, templated=True)
