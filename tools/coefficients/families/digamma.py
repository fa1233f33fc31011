"""The digamma function."""

import math
from collections.abc import Iterable
from dataclasses import replace

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Fit, Header, Precision, fit
from tools.coefficients.families.gamma import FOLDER, about_zero, bisect, near_zero
from tools.coefficients.families.octaves import END, fit_octaves
from tools.coefficients.piecewise import (
    Interval,
)

POSITIVE_ZERO = bisect(arb.digamma, arb(1), arb(2))
COTANGENT_STEP = 1 / 16
# Beside the negative zeros, the series are summed to about 2^-125, this one from here on.
ASYMPTOTIC_START = 32


def digamma_piece(precision: Precision, piece: Interval) -> Fit:
    degree, split = (7, 2) if precision is FLOAT else (17, 3)
    if piece.low < POSITIVE_ZERO < piece.high:
        piece = replace(piece, centre=precision.round(POSITIVE_ZERO))
        return about_zero(arb.digamma, piece, degree, precision, split)
    return fit(
        *(arb.digamma, piece.low, piece.high, degree, precision),
        origin=piece.centre,
        split=split,
        absolute=True,
    )


def asymptotic_remainder(inverse: arb) -> arb:
    return (1 / inverse).digamma() + inverse.log() + inverse / 2


def cotangent_piece(centre: float) -> Fit:
    return fit(
        lambda x: arb.pi() * x.cot_pi() - 1 / x,
        *(
            max(centre - COTANGENT_STEP / 2, 0),
            min(centre + COTANGENT_STEP / 2, 0.5),
            11,
            DOUBLE,
        ),
        origin=centre,
        split=2,
        absolute=True,
    )


def triples(header: Header, name: str, values: Iterable[arb], comment: str) -> None:
    parts = [part for value in values for part in DOUBLE.split(value, 3)]
    header.coefficients(name, DOUBLE, parts, comment)


def beside_negative_zeros() -> None:
    with Header(f"{FOLDER}/digamma_zeros_tables.hpp", __name__) as header:
        header.scalar("digamma_asymptotic_start", DOUBLE, ASYMPTOTIC_START)
        triples(header, "triple_ln2", [arb(2).log()], "Each value here is three doubles.")
        for name, odd in (("triple_cospi_series", 0), ("triple_sincpi_series", 1)):
            terms = ((-(arb.pi() ** 2)) ** k / math.factorial(2 * k + odd) for k in range(20))
            triples(header, name, terms, "Taylor series in x^2.")
        terms = (arb(2) / (2 * k + 1) for k in range(24))
        triples(header, "triple_atanh_series", terms, "2 atanh(x) / x, in x^2.")
        terms = ((1 - arb(2) ** (1 - n)) * arb.bernoulli(n) / n for n in range(2, 32, 2))
        triples(
            header,
            "triple_digamma_series",
            terms,
            "(digamma(x + 1/2) - log x) x^2, in x^-2.",
        )


def generate() -> None:
    with Header(f"{FOLDER}/digamma_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 2), (DOUBLE, 6)):
            pieces = fit_octaves(precision, digamma_piece)
            comment = f"{len(pieces[0].lows)} low parts."
            header.piecewise("digamma_pieces", precision, pieces, comment, templated=True)
            header.scalar("digamma_positive_zero", precision, POSITIVE_ZERO, templated=True)
            series = fit(
                *(asymptotic_remainder, 0, 1 / END[precision], degree, precision),
                first=2,
                step=2,
                absolute=True,
            )
            comment = "(digamma(x) - log x + 1 / (2 x)) x^2, in x^-2."
            header.polynomial("digamma_asymptotic_series", precision, series, comment, True)
        near_zero(
            header,
            "digamma_series",
            lambda x: (1 + x).digamma(),
            (8, 17),
            "digamma(1 + x).",
        )
        pieces = [cotangent_piece(index * COTANGENT_STEP) for index in range(9)]
        comment = "pi cot(pi x) - 1 / x about the sixteenths up to 1/2. 2 low parts."
        header.piecewise("cotangent_pieces", DOUBLE, pieces, comment)
    beside_negative_zeros()
