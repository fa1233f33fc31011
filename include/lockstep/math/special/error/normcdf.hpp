// The standard normal distribution function, erfc(-x / sqrt 2) / 2, without a branch.
//
// Rounding x / sqrt 2 would cost x^2 ULP, so the function has a table of its own. For x <= 0 it is
// e^(-x^2 / 2) F(-x), as in gaussian_tail.hpp, with F a polynomial of degree 5 (float) or 14
// (double) on intervals that widen with |x|. For x > 0 it is 1 - normcdf(-x).
//
// Bound: 1 ULP (float), 2 ULP (double). Worst of all floats and of sampled doubles:
//   0.80 at 0x1.3b1488p-2 (float), 0.84 at -0x1.c2e5f63ccd2a4p-3 (double)
#pragma once

#include "lockstep/math/special/error/gaussian_tail.hpp"
#include "lockstep/math/special/error/normcdf_tables.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P normcdf(const P& x) {
  using T = ValueOf<P>;
  const P size = at_most(abs(x), normcdf_end<T>);
  const P tail = gaussian_tail<normal_decay<T>, normcdf_table<T>>(size, normcdf_shift<T>);
  return where(x > 0, 1 - tail, tail);
}

}  // namespace lockstep::detail::math
