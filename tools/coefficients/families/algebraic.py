"""The first approximations of rsqrt and cbrt."""

from flint import arb
from tools.coefficients import DOUBLE, FLOAT, Header, fit

FOLDER = "elementary/algebraic"


def generate() -> None:
    with Header(f"{FOLDER}/rsqrt_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 1), (DOUBLE, 3)):
            series = fit(arb.rsqrt, 3 / 4, 27 / 32, degree, precision)
            header.polynomial("rsqrt_refinement", precision, series, "w^(-1/2).", templated=True)
    with Header(f"{FOLDER}/cbrt_tables.hpp", __name__) as header:
        for precision, degree in ((FLOAT, 2), (DOUBLE, 4)):
            series = fit(lambda w: 1 / w.root(3) ** 2, 0.6249, 0.7452, degree, precision)
            header.polynomial("cbrt_refinement", precision, series, "w^(-2/3).", templated=True)
