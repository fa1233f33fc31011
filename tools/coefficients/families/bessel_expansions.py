"""Expansions of the Bessel functions: about the origin, for large arguments and for large orders."""

from collections.abc import Callable, Sequence
from itertools import chain

from flint import arb, arb_poly, fmpq, fmpq_poly

from .. import DOUBLE, Fit, Header, fit

FOLDER = "special/bessel"
SERIES_END = 0.028  # the tables of the second kind start below this
HANKEL_START = 50.3
HANKEL_TERMS = 45  # the series are asymptotic, and their terms shrink up to here
PRECISE_PHASE_TERMS = 23
DEBYE_TERMS = 12
TURNING_TERMS = 28  # powers of u
TURNING_ORDERS = 4  # powers of 1 / n^2
AIRY_REACH = 16


def interleaved(even: Sequence[float], odd: Sequence[float]) -> list[float]:
    return list(chain.from_iterable(zip(even, odd, strict=True)))


def write_origin() -> None:
    scale = 2 / arb.pi()
    with Header(f"{FOLDER}/origin_tables.hpp", __name__) as header:
        series = fit(lambda x: x.bessel_j(0), 0, 1.251, 14, DOUBLE, step=2, fixed=[1])
        header.polynomial("j0_series", DOUBLE, series, "J0(x) in x^2.")
        series = fit(lambda x: x.bessel_j(1) / x, 0, 2.357, 18, DOUBLE, step=2, fixed=[0.5])
        header.polynomial("j1_series", DOUBLE, series, "J1(x) / x in x^2.")
        header.coefficients("two_over_pi_parts", DOUBLE, DOUBLE.split(scale))

        def y0_regular(x: arb) -> arb:
            return x.bessel_y(0) - scale * x.log() * x.bessel_j(0)

        def y1_regular(x: arb) -> arb:
            return (x.bessel_y(1) - scale * (x.log() * x.bessel_j(1) - 1 / x)) / x

        series = fit(y0_regular, 0, SERIES_END, 6, DOUBLE, step=2)
        header.polynomial("y0_series", DOUBLE, series, "Y0(x) - 2 / pi log(x) J0(x) in x^2.")
        series = fit(y1_regular, 0, SERIES_END, 6, DOUBLE, step=2)
        comment = "(Y1(x) - 2 / pi (log(x) J1(x) - 1 / x)) / x in x^2."
        header.polynomial("y1_series", DOUBLE, series, comment)


def reciprocal(series: Sequence[arb]) -> list[arb]:
    result = [1 / series[0]]
    for power in range(1, len(series)):
        known = sum(
            (series[index] * result[power - index] for index in range(1, power + 1)),
            arb(),
        )
        result.append(-known * result[0])
    return result


def hankel_series(order: int) -> tuple[arb_poly, arb_poly]:
    """In 1 / x^2: the squared modulus over 2 / (pi x), and x times the phase shift."""
    squared = [arb(1)]
    for power in range(1, HANKEL_TERMS):
        odd = 2 * power - 1
        squared.append(squared[-1] * odd * (4 * order**2 - odd**2) / (8 * power))
    # By the Wronskian, the phase's derivative is the reciprocal of that series.
    rates = enumerate(reciprocal(squared)[1:])
    return arb_poly(squared), arb_poly([-rate / (2 * power + 1) for power, rate in rates])


def fit_root(square: arb_poly, end: float) -> Fit:
    return fit(lambda s: square(s).sqrt(), 0, end, 5, DOUBLE, fixed=[1])


def write_hankel() -> None:
    end = HANKEL_START**-2
    moduli, shifts, precise_rows = [], [], []
    for order in (0, 1):
        squared, shift = hankel_series(order)
        moduli.append(fit_root(squared, end))
        shifts.append(fit(shift, 0, end, 6, DOUBLE, fixed=[shift[0]]))
        precise_rows += list(zip(*map(DOUBLE.split, shift.coeffs()[:PRECISE_PHASE_TERMS])))
    with Header(f"{FOLDER}/hankel_tables.hpp", __name__) as header:
        for name, fits in (("modulus", moduli), ("shift", shifts)):
            values = interleaved(*(each.coefficients for each in fits))
            bits = min(each.bits for each in fits)
            comment = f"In 1 / x^2, for order 0 and order 1 in turn. Error 2^{-bits:.1f}."
            header.coefficients(f"hankel_{name}", DOUBLE, values, comment)
        comment = "The shift's own series: high and low parts for order 0, then for order 1."
        header.table("hankel_precise_shift", DOUBLE, precise_rows, comment)
        header.scalar("hankel_precise_terms", "int", PRECISE_PHASE_TERMS)


def debye_rows() -> list[list[arb]]:
    """Row k - 1 is the coefficient of (p / n)^k in the logarithm of Debye's series, in p^2."""
    terms, logarithm = [fmpq_poly([1])], [fmpq_poly([])]
    for power in range(1, DEBYE_TERMS + 1):
        last = terms[-1]
        drift = fmpq_poly([0, 0, 1, 0, -1]) * last.derivative() / 2
        terms.append(drift + (fmpq_poly([1, 0, -5]) * last).integral() / 8)
        products = (index * logarithm[index] * terms[power - index] for index in range(power))
        logarithm.append(terms[power] - sum(products, fmpq_poly([])) / power)
    return [
        [arb(logarithm[power][power + 2 * index]) for index in range(DEBYE_TERMS + 1)]
        for power in range(1, DEBYE_TERMS + 1)
    ]


def turning_rows() -> list[list[arb]]:
    """Row j is the coefficient of n^-2j, as a series in u, of the Z that turns Bessel's equation
    into Airy's: 16 Z Z'^2 - {Z, t} / (2 n^2) = 4 u / (1 + u)^2, where u = tanh(t / 2)."""
    length = TURNING_TERMS + 3 * TURNING_ORDERS
    Series = list[fmpq_poly]  # one entry for each power of 1 / n^2

    def times(a: Series, b: Series) -> Series:
        return [
            sum(
                (a[index] * b[order - index] for index in range(order + 1)),
                fmpq_poly([]),
            )
            % cutoff
            for order in range(len(a))
        ]

    def derivative(a: Series) -> Series:
        return [part.derivative() * fmpq_poly([1, 0, -1]) / 2 % cutoff for part in a]

    def residual(z: Series) -> fmpq_poly:
        """Of the last order, with the equation multiplied by Z'^2."""
        first = derivative(z)
        second = derivative(first)
        square = times(first, first)
        result = 16 * times(times(z, square), square)[-1] - goal * square[-1]
        if len(z) > 1:
            bend = times(derivative(second), first)[-2] - 3 * times(second, second)[-2] / 2
            result -= bend / 2
        return result

    cutoff = fmpq_poly([0] * length + [1])
    goal = fmpq_poly([-4 * power * (-1) ** power for power in range(length)])
    z: Series = []
    for order in range(TURNING_ORDERS):
        z.append(fmpq_poly([] if order else [0, 1]))
        for power in range(0 if order else 2, length - 3 * order):
            z[-1] -= fmpq_poly([0] * power + [residual(z)[power] / fmpq(1 + 2 * power)])
    z[0] -= fmpq_poly([0, 1])
    return [[arb(part[power]) for power in range(TURNING_TERMS)] for part in z]


def airy_rows(function: Callable[[arb], arb], decays: bool) -> list[tuple[float, ...]]:
    columns = []
    for low in range(-AIRY_REACH, AIRY_REACH):
        # Where the function is monotonic, terms about its smaller end do not cancel.
        centre = low + (0.5 if low < 0 else decays)
        piece = fit(function, low, low + 1, 19, DOUBLE, origin=centre, absolute=low < 0)
        columns.append([centre, *piece.coefficients])
    return list(zip(*columns))


def write_large_order() -> None:
    with Header(f"{FOLDER}/debye_tables.hpp", __name__) as header:
        comment = "Row k - 1: the term in (p / n)^k of the logarithm of Debye's series, in p^2."
        header.table("debye_terms", DOUBLE, debye_rows(), comment)
        odd_reciprocals = [1 / (2 * power + 3) for power in range(7)]
        header.coefficients("debye_arc", DOUBLE, odd_reciprocals, "(atanh(t) - t) / t^3 in t^2.")
    with Header(f"{FOLDER}/turning_point_tables.hpp", __name__) as header:
        header.table("turning_map", DOUBLE, turning_rows(), "Row j: the term in n^-2j of Z - u.")
        header.scalar("turning_map_terms", "int", TURNING_TERMS)
        comment = f"The centre, then the coefficients, of unit intervals from -{AIRY_REACH} up."
        header.table("airy_ai_pieces", DOUBLE, airy_rows(lambda a: a.airy_ai(), True), comment)
        header.table("airy_bi_pieces", DOUBLE, airy_rows(lambda a: a.airy_bi(), False), comment)


def generate() -> None:
    write_origin()
    write_hankel()
    write_large_order()
