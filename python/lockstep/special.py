"""The same ufuncs under the names that scipy.special gives them."""

from lockstep import _core

erf = _core.erf
erfc = _core.erfc
erfcx = _core.erfcx
erfinv = _core.erfinv
erfcinv = _core.erfcinv
ndtr = _core.normcdf
ndtri = _core.normcdfinv
log_ndtr = _core.log_normcdf
gamma = _core.tgamma
gammaln = _core.lgamma
digamma = _core.digamma
psi = _core.digamma
j0 = _core.j0
j1 = _core.j1
jn = _core.jn
y0 = _core.y0
y1 = _core.y1
yn = _core.yn
i0 = _core.cyl_bessel_i0
i1 = _core.cyl_bessel_i1
i0e = _core.cyl_bessel_i0e
i1e = _core.cyl_bessel_i1e
k0 = _core.cyl_bessel_k0
k1 = _core.cyl_bessel_k1
k0e = _core.cyl_bessel_k0e
k1e = _core.cyl_bessel_k1e
expit = _core.sigmoid
cbrt = _core.cbrt
exp2 = _core.exp2
exp10 = _core.exp10
expm1 = _core.expm1
log1p = _core.log1p
