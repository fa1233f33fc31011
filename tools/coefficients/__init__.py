"""Generates the coefficients and tables of the math functions.

`python3 -m tools.coefficients [module ...]` calls `generate()` in the modules of `families/`:

    from flint import arb
    from tools.coefficients import DOUBLE, FLOAT, Header, fit

    def generate() -> None:
        with Header("elementary/exponential/exp_tables.hpp", __name__) as header:
            for precision, degree in ((FLOAT, 6), (DOUBLE, 11)):
                series = fit(arb.exp, -0.35, 0.35, degree, precision, fixed=[1, 1])
                header.polynomial("exp_series", precision, series, templated=True)
"""

from flint import ctx

from .header import Header
from .minimax import Fit, fit
from .rounding import DOUBLE, FLOAT, Precision, Real

__all__ = ["DOUBLE", "FLOAT", "Fit", "Header", "Precision", "Real", "fit"]

ctx.prec = 256
