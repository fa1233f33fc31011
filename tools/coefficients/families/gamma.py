"""The gamma function and its logarithm."""

from dataclasses import replace

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Fit, Header, Precision, fit
from tools.coefficients.families.octaves import END, START, fit_octaves
from tools.coefficients.minimax import Function
from tools.coefficients.piecewise import (
    Interval,
)

FOLDER = "special/gamma"
# Where |lgamma| is below this, the reflection formula cancels too much.
CANCELLATION_LIMIT = 0.125
# The first two negative zeros are so close that their neighbourhoods meet, here.
BETWEEN_FIRST_ZEROS = -2.61
# No double is close enough to a later pole for |lgamma| to be that small.
LAST_POLE = 16


def bisect(function: Function, start: arb, end: arb) -> arb:
    """The point where the sign changes. `end` may be a pole: it is never evaluated."""
    positive = function(start) > 0
    for _ in range(180):
        middle = ((start + end) / 2).mid()
        start, end = (middle, end) if (function(middle) > 0) == positive else (start, middle)
    return start


def about_zero(
    function: Function, piece: Interval, degree: int, precision: Precision, split: int
) -> Fit:
    """A relative fit about the number nearest a zero. The value there is all in the low part of
    the constant term, where adding it loses nothing."""
    value = function(arb(piece.centre))
    rest = fit(
        lambda x: function(x) - value,
        *(piece.low, piece.high, degree, precision),
        origin=piece.centre,
        first=1,
        split=split - 1,
    )
    return Fit([0, *rest.coefficients], [precision.round(value), *rest.lows], rest.error)


def log_abs_gamma(x: arb) -> arb:
    return -abs(x.rgamma()).log()


def log_gamma_piece(precision: Precision, piece: Interval) -> Fit:
    degree, lows = (6, 2) if precision is FLOAT else (15, 3)
    # lgamma reads two low parts, and tgamma needs a third only where the quadratic term is large.
    split = lows if piece.centre > 4 else 2
    if piece.centre in (1, 2):
        result = about_zero(arb.lgamma, piece, degree, precision, split)
    else:
        result = fit(
            *(arb.lgamma, piece.low, piece.high, degree, precision),
            origin=piece.centre,
            split=split,
            weight=lambda x: max(arb(1), 1 / abs(x.lgamma())),
        )
    return replace(result, lows=result.lows + [0] * (lows - split))


def stirling_remainder(inverse: arb) -> arb:
    x = 1 / inverse
    return x.lgamma() - (x - 0.5) * x.log() + x - (2 * arb.pi()).log() / 2


def positive_arguments() -> None:
    with Header(f"{FOLDER}/log_gamma_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 1), (DOUBLE, 7)):
            pieces = fit_octaves(precision, log_gamma_piece)
            header.piecewise(
                "log_gamma_pieces",
                precision,
                pieces,
                f"{len(pieces[0].lows)} low parts.",
                True,
            )
            series = fit(
                *(stirling_remainder, 0, 1 / END[precision], degree, precision),
                first=1,
                step=2,
                absolute=True,
            )
            header.polynomial("stirling_series", precision, series, "Odd powers of 1 / x.", True)
            parts = precision.split(((2 * arb.pi()).log() - 1) / 2)
            header.coefficients("stirling_constant", precision, parts, "(log(2 pi) - 1) / 2.", True)
        header.coefficients("inverse_pi_parts", DOUBLE, DOUBLE.split(1 / arb.pi()))


def near_zero(
    header: Header, name: str, target: Function, degrees: tuple[int, int], comment: str
) -> None:
    """The smooth part of a function on both sides of 0, up to where the octaves start."""
    for precision, degree in zip((FLOAT, DOUBLE), degrees):
        end = START[precision]
        series = fit(target, -end, end, degree, precision, absolute=True)
        header.polynomial(name, precision, series, comment, templated=True)


def negative_zero_piece(half: int) -> tuple[float, float, Fit]:
    """The zero with floor(-2 x) equal to `half`, a power of two that scales the distance from it
    to about 1, and the polynomial in that scaled distance."""
    pole = arb(-((half + 1) // 2))
    valley = arb(BETWEEN_FIRST_ZEROS if half < 6 else -(half // 2) - 0.5)
    zero = DOUBLE.round(bisect(log_abs_gamma, valley, pole))
    reach = 1.001 * CANCELLATION_LIMIT
    inner = bisect(lambda x: log_abs_gamma(x) - reach, valley, pole)
    outer = valley if half < 6 else bisect(lambda x: log_abs_gamma(x) + reach, valley, pole)
    scale = DOUBLE.round(1 / abs(zero - pole), bits=1)
    low, high = sorted(float((end - zero) * scale) for end in (inner, outer))
    piece = Interval(low, high, centre=0, column=half)
    return (
        zero,
        scale,
        about_zero(lambda t: log_abs_gamma(zero + t / scale), piece, 21, DOUBLE, 3),
    )


def generate() -> None:
    positive_arguments()
    with Header(f"{FOLDER}/tgamma_tables.hpp", __name__) as header:
        near_zero(header, "tgamma_series", lambda x: x.gamma() - 1 / x, (8, 17), "Less 1 / x.")
    with Header(f"{FOLDER}/lgamma_tables.hpp", __name__) as header:
        near_zero(
            header,
            "lgamma_series",
            lambda x: (1 + x).lgamma(),
            (7, 16),
            "lgamma(1 + x).",
        )
        header.scalar("lgamma_cancellation_limit", DOUBLE, CANCELLATION_LIMIT)
        header.scalar("lgamma_between_first_zeros", DOUBLE, BETWEEN_FIRST_ZEROS)
        zeros, scales, pieces = zip(*map(negative_zero_piece, range(4, 2 * LAST_POLE + 1)))
        comment = "The doubles nearest the negative zeros, and a scale for the distance from each."
        header.table("lgamma_zeros", DOUBLE, [zeros, scales], comment)
        header.piecewise("lgamma_zero_pieces", DOUBLE, pieces, "3 low parts.")
