"""Angle reduction, the circular functions and their inverses."""

import math
from itertools import pairwise

from flint import arb, ctx
from tools.coefficients import DOUBLE, FLOAT, Header, Precision, fit

FOLDER = "elementary/trigonometric"
# A little over pi/4: the quadrant comes from a rounded product.
REMAINDER_LIMIT = {FLOAT: 0.788, DOUBLE: 0.7854}


def turn_words(word_bits: int, count: int) -> list[int]:
    """Three words of zeros, then the bits of 1 / (2 pi) after the point."""
    with ctx.workprec(word_bits * (count + 2)):
        significand, exponent = map(int, (1 / (2 * arb.pi())).mid().man_exp())
    digits = significand >> (-exponent - word_bits * count)
    return [digits >> (word_bits * place) & (2**word_bits - 1) for place in range(count + 3)][::-1]


def reduction() -> None:
    with Header(f"{FOLDER}/reduction_tables.hpp", __name__) as header:
        for precision, word_bits, count in ((FLOAT, 32, 7), (DOUBLE, 64, 19)):
            parts = precision.split(arb.pi() / 2, 3)
            header.coefficients("half_pi_parts", precision, parts, templated=True)
            header.scalar("quadrants_per_radian", precision, 2 / arb.pi(), templated=True)
            header.table(
                "turns_per_radian",
                f"std::uint{word_bits}_t",
                [turn_words(word_bits, count)],
                "Three words of zeros, then the bits of 1 / (2 pi) after the point.",
                templated=True,
            )


def sine_and_cosine() -> None:
    with Header(f"{FOLDER}/sin_cos_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 2), (DOUBLE, 5)):
            end = REMAINDER_LIMIT[precision] ** 2
            sine = fit(
                lambda z: (z.sqrt().sinc() - 1) / z,
                0,
                end,
                degree,
                precision,
                weight=lambda z: z / z.sqrt().sinc(),
            )
            cosine = fit(
                lambda z: (z.sqrt().cos() - 1 + z / 2) / z**2,
                0,
                end,
                degree,
                precision,
                weight=lambda z: z**2 / z.sqrt().cos(),
            )
            header.polynomial(
                "sine_series",
                precision,
                sine,
                "sin r = r + r^3 p(r^2).",
                templated=True,
            )
            header.polynomial(
                "cosine_series",
                precision,
                cosine,
                "cos r = 1 - r^2 / 2 + r^4 p(r^2).",
                True,
            )


def tangent() -> None:
    with Header(f"{FOLDER}/tan_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 6), (DOUBLE, 14)):
            series = fit(
                lambda z: (z.sqrt().tan() / z.sqrt() - 1) / z,
                *(0, REMAINDER_LIMIT[precision] ** 2, degree, precision),
                weight=lambda z: z * z.sqrt() / z.sqrt().tan(),
            )
            header.polynomial("tangent_series", precision, series, "tan r = r + r^3 p(r^2).", True)


def sine_of_half_turns() -> None:
    with Header(f"{FOLDER}/sinpi_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 11), (DOUBLE, 17)):
            series = fit(
                *(arb.sin_pi, 0, 0.5, degree, precision), first=1, step=2, fixed=[arb.pi()], split=2
            )
            header.polynomial("sinpi_series", precision, series, "sin(pi r) / r, in r^2.", True)


def anchor_near(angle: arb, precision: Precision) -> tuple[float, float]:
    """A tangent and its angle, both representable to within 1/128 ULP of the angle."""
    nearest = precision.round(angle)
    spacing = 2.0 ** (math.frexp(nearest)[1] - precision.bits)
    while True:
        tangent = precision.round(arb(nearest).tan())
        if abs(arb(tangent).atan() - nearest) < spacing / 128:
            return tangent, nearest
        nearest += spacing


def arctangent_anchors(precision: Precision) -> list[list[float]]:
    """The intervals halve each octave of x / 1.125, and are indexed by that quotient's bits."""
    edges = [arb(1.125 * half * 2.0**octave).atan() for octave in range(-4, 4) for half in (1, 1.5)]
    edges[-1] = arb.pi() / 2
    middles = ((low + high) / 2 for low, high in pairwise(edges))
    anchors = [(0.0, 0.0), *(anchor_near(middle, precision) for middle in middles)]
    columns = [(tangent, angle, 1 / (1 + tangent**2)) for tangent, angle in anchors]
    columns[-1] = (*anchors[-1], 0.0)  # the slope over an endless interval
    first = 5  # the last exponent bits and the first fraction bit of 3/64, in either precision
    return [list(row) for row in zip(*columns[-first:], *columns[:-first])]


def inverses() -> None:
    with Header(f"{FOLDER}/atan_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 1), (DOUBLE, 5)):
            series = fit(
                lambda z: (z.sqrt().atan() / z.sqrt() - 1) / z,
                0,
                0.1**2,
                degree,
                precision,
                weight=lambda z: z,
            )
            header.polynomial(
                "atan_series",
                precision,
                series,
                "atan t = t + t^3 p(t^2).",
                templated=True,
            )
            header.table(
                "atan_anchors",
                precision,
                arctangent_anchors(precision),
                "Rows: a point, its arctangent, and the slope there.",
                templated=True,
            )
    with Header(f"{FOLDER}/asin_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 4), (DOUBLE, 11)):
            series = fit(
                lambda z: (z.sqrt().asin() / z.sqrt() - 1) / z,
                0,
                0.25,
                degree,
                precision,
                weight=lambda z: z,
            )
            header.polynomial(
                "asin_series",
                precision,
                series,
                "asin s = s + s^3 p(s^2).",
                templated=True,
            )


def generate() -> None:
    reduction()
    sine_and_cosine()
    tangent()
    sine_of_half_turns()
    inverses()
