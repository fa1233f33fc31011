from typing import Any

import numpy as np
from numpy.typing import NDArray

# fmt: off
__all__ = [
    "abs", "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "clip",
    "copysign", "cos", "cosh", "cospi", "cyl_bessel_i0", "cyl_bessel_i0e", "cyl_bessel_i1",
    "cyl_bessel_i1e", "cyl_bessel_k0", "cyl_bessel_k0e", "cyl_bessel_k1", "cyl_bessel_k1e",
    "digamma", "erf", "erfc", "erfcinv", "erfcx", "erfinv", "exp", "exp2", "exp10", "expm1",
    "fabs", "floor", "fma", "fmax", "fmin", "fmod", "hypot", "isfinite", "isinf", "isnan",
    "isnormal", "j0", "j1", "jn", "ldexp", "lgamma", "log", "log1p", "log2", "log10",
    "log_normcdf", "maximum", "minimum", "nearbyint", "nextafter", "normcdf", "normcdfinv", "pow",
    "rint", "round", "rsqrt", "sigmoid", "sign", "signbit", "sin", "sinh", "sinpi", "sqrt",
    "square", "tan", "tanh", "tgamma", "trunc", "y0", "y1", "yn",
]
# fmt: on

cpu: str
version: str

def reduce(name: str, array: NDArray[Any], /) -> NDArray[Any]: ...

abs: np.ufunc
acos: np.ufunc
acosh: np.ufunc
asin: np.ufunc
asinh: np.ufunc
atan: np.ufunc
atan2: np.ufunc
atanh: np.ufunc
cbrt: np.ufunc
ceil: np.ufunc
clip: np.ufunc
copysign: np.ufunc
cos: np.ufunc
cosh: np.ufunc
cospi: np.ufunc
cyl_bessel_i0: np.ufunc
cyl_bessel_i0e: np.ufunc
cyl_bessel_i1: np.ufunc
cyl_bessel_i1e: np.ufunc
cyl_bessel_k0: np.ufunc
cyl_bessel_k0e: np.ufunc
cyl_bessel_k1: np.ufunc
cyl_bessel_k1e: np.ufunc
digamma: np.ufunc
erf: np.ufunc
erfc: np.ufunc
erfcinv: np.ufunc
erfcx: np.ufunc
erfinv: np.ufunc
exp: np.ufunc
exp10: np.ufunc
exp2: np.ufunc
expm1: np.ufunc
fabs: np.ufunc
floor: np.ufunc
fma: np.ufunc
fmax: np.ufunc
fmin: np.ufunc
fmod: np.ufunc
hypot: np.ufunc
isfinite: np.ufunc
isinf: np.ufunc
isnan: np.ufunc
isnormal: np.ufunc
j0: np.ufunc
j1: np.ufunc
jn: np.ufunc
ldexp: np.ufunc
lgamma: np.ufunc
log: np.ufunc
log10: np.ufunc
log1p: np.ufunc
log2: np.ufunc
log_normcdf: np.ufunc
maximum: np.ufunc
minimum: np.ufunc
nearbyint: np.ufunc
nextafter: np.ufunc
normcdf: np.ufunc
normcdfinv: np.ufunc
pow: np.ufunc
rint: np.ufunc
round: np.ufunc
rsqrt: np.ufunc
sigmoid: np.ufunc
sign: np.ufunc
signbit: np.ufunc
sin: np.ufunc
sinh: np.ufunc
sinpi: np.ufunc
sqrt: np.ufunc
square: np.ufunc
tan: np.ufunc
tanh: np.ufunc
tgamma: np.ufunc
trunc: np.ufunc
y0: np.ufunc
y1: np.ufunc
yn: np.ufunc
