// log(normcdf(x)), finite long after normcdf(x) has rounded to 0, and not 0 where it rounds to 1.
//
// For x <= 0 it is the exponent that normcdf.hpp forms in two parts. Left of that table it is
// -x^2 / 2 - log |x| plus a series in 1 / x^2, and the square outweighs the other terms' errors.
// For x > 0 it decays like a Gaussian itself: -e^(L(x) - x^2 / 2), as in gaussian_tail.hpp, with L
// of degree 5 (float) or 16 (double). It is never positive, and -0 at infinity.
//
// Bound: 1 ULP (float), 2 ULP (double).
#pragma once

#include "lockstep/math/elementary/exponential/log.hpp"
#include "lockstep/math/special/error/gaussian_tail.hpp"
#include "lockstep/math/special/error/log_normcdf_tables.hpp"
#include "lockstep/math/special/error/normcdf_tables.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P log_normcdf(const P& x) {
  using T = ValueOf<P>;
  static_assert(log_normcdf_end<T> == normcdf_end<T>);
  const P size = at_most(abs(x), normcdf_end<T>);
  const P half = size * 0.5;
  const P left = rounded(log_gaussian_tail<normcdf_table<T>>(size, half, normcdf_shift<T>));
  const P right = -gaussian_tail<log_normcdf_table<T>>(size, half, log_normcdf_shift<T>);
  const P near = where(x > 0, right, left);
  const auto far = x < -normcdf_end<T>;
  if (rarely(far)) {
    const P others = horner<log_normcdf_far<T>>(1 / (x * x)) - log(abs(x));
    return where(far, fma(x * -0.5, x, others), near);
  }
  return near;
}

}  // namespace lockstep::detail::math
