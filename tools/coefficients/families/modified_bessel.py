"""The modified Bessel functions of orders 0 and 1."""

from functools import partial

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Header, Precision, fit
from tools.coefficients.families.octaves import END, JUST_BELOW, START, fit_octaves
from tools.coefficients.minimax import Function
from tools.coefficients.piecewise import (
    Column,
    Interval,
    fit_rest,
    logarithmic_intervals,
    write_columns,
)

FOLDER = "special/modified_bessel"
# The tables of I are indexed by x plus a shift, and reach from 0 to an end.
FIRST_KIND_SHIFT = {FLOAT: 1, DOUBLE: 2}
FIRST_KIND_END = {FLOAT: 239, DOUBLE: 28}


def scaled_i(order: int, x: arb) -> arb:
    return x.bessel_i(order, scaled=True)


def scaled_k(order: int, x: arb) -> arb:
    return x.bessel_k(order, scaled=True)


def asymptotic(
    header: Header,
    name: str,
    scaled: Function,
    start: float,
    degree: int,
    precision: Precision,
) -> None:
    series = fit(
        lambda inverse: scaled(1 / inverse) / inverse.sqrt(),
        *(0, 1 / start, degree, precision),
        split=1,
    )
    comment = "The scaled function times sqrt(x), in 1 / x."
    header.polynomial(f"{name}_asymptotic", precision, series, comment, templated=True)


def first_kind_column(order: int, precision: Precision, piece: Interval) -> Column:
    def target(x: arb) -> arb:
        return scaled_i(order, x) / x**order

    at_zero = piece.centre == 0
    head = 0.5**order if at_zero else precision.round(target(arb(piece.centre)))
    rest = fit_rest(
        lambda x: target(x) - head,
        lambda x: 1 / target(x),
        *(piece, 6 if precision is FLOAT else 14, precision),
        fixed=[arb(0), arb(-head)] if at_zero else [],
    )
    return Column(piece, head, rest)


def first_kind() -> None:
    with Header(f"{FOLDER}/first_kind_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 2), (DOUBLE, 9)):
            shift, end = FIRST_KIND_SHIFT[precision], FIRST_KIND_END[precision]
            header.scalar("bessel_i_shift", precision, shift, templated=True)
            header.scalar("bessel_i_pieces_end", precision, end, templated=True)
            pieces = logarithmic_intervals(0, end * JUST_BELOW, 2, precision, shift)
            for order in (0, 1):
                name = f"bessel_i{order}"
                columns = [first_kind_column(order, precision, piece) for piece in pieces]
                comment = f"exp(-x) I{order}(x){' / x' * order}."
                write_columns(header, f"{name}_pieces", precision, columns, comment)
                asymptotic(header, name, partial(scaled_i, order), end, degree, precision)


def second_kind_column(order: int, precision: Precision, piece: Interval) -> Column:
    head = precision.round(scaled_k(order, arb(piece.centre)))
    rest = fit_rest(
        lambda x: scaled_k(order, x) - head,
        lambda x: 1 / scaled_k(order, x),
        *(piece, 6 if precision is FLOAT else 15, precision),
        first_paired=10,
    )
    return Column(piece, head, rest)


# K0 = -log x + a log x + b, and K1 = 1 / x + a log x + b.
# Each entry is a name, the lowest power, and a or b.
SMALL_ARGUMENT_SERIES: list[tuple[str, int, Function]] = [
    ("bessel_k0_log_series", 2, lambda x: 1 - x.bessel_i(0)),
    ("bessel_k0_series", 0, lambda x: x.bessel_k(0) + x.log() * x.bessel_i(0)),
    ("bessel_k1_log_series", 1, lambda x: x.bessel_i(1)),
    ("bessel_k1_series", 1, lambda x: x.bessel_k(1) - 1 / x - x.log() * x.bessel_i(1)),
]


def second_kind() -> None:
    with Header(f"{FOLDER}/second_kind_tables.hpp", __name__) as header:
        for precision, small_degree, asymptotic_degree in (
            (FLOAT, 5, 3),
            (DOUBLE, 10, 7),
        ):
            for order in (0, 1):
                name = f"bessel_k{order}"
                columns = fit_octaves(precision, partial(second_kind_column, order))
                write_columns(header, f"{name}_pieces", precision, columns, f"exp(x) K{order}(x).")
                asymptotic(
                    header,
                    name,
                    partial(scaled_k, order),
                    END[precision],
                    asymptotic_degree,
                    precision,
                )
            for name, first, target in SMALL_ARGUMENT_SERIES:
                series = fit(
                    *(target, 0, START[precision], small_degree, precision),
                    first=first,
                    step=2,
                    absolute=True,
                )
                comment = f"Every other power from x^{first}."
                header.polynomial(name, precision, series, comment, templated=True)


def generate() -> None:
    first_kind()
    second_kind()
