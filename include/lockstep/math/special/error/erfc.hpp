// erfc(x) = 1 - erf(x), without a branch.
//
// For x >= 0 it is e^(L(x) - x^2), as in gaussian_tail.hpp, with L a polynomial of degree 4 (float)
// or 12 (double) on intervals that widen with x. For x < 0 it is 2 - erfc(-x).
//
// Bound: 1 ULP (float), 2 ULP (double).
#pragma once

#include "lockstep/math/special/error/erfc_tables.hpp"
#include "lockstep/math/special/error/gaussian_tail.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P erfc(const P& x) {
  using T = ValueOf<P>;
  const P size = at_most(abs(x), erfc_end<T>);
  const P tail = gaussian_tail<erfc_table<T>>(size, size, erfc_shift<T>);
  return where(x < 0, 2 - tail, tail);
}

}  // namespace lockstep::detail::math
