// The inverses of erf and erfc, as quantiles (quantile.hpp) of the tail probability 1 - |x| or
// min(y, 2 - y). That is exact wherever it is small, so nothing is lost beside -1, 1, 0 or 2.
//
// Bound: 1 ULP (float), 2 ULP (double). Worst of all floats and of sampled doubles:
//   erfinv: 0.85 at 0x1.865194p-2 (float), 0.87 at 0x1.800459491a884p-2 (double)
//   erfcinv: 0.85 at 0x1.3cd736p-1 (float), 0.87 at 0x1.600092bdfbb5cp+0 (double)
#pragma once

#include "lockstep/math/special/error/erfcinv_tables.hpp"
#include "lockstep/math/special/error/quantile.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P erfinv(const P& x) {
  using T = ValueOf<P>;
  const P probability = 1 - abs(x);
  // For |x| below 1/2 the probability is rounded, and only chooses the interval.
  const P offset = (1 - quantile_interval(probability).centre) - abs(x);
  return quantile<erfcinv_table<T>, erfcinv_tail_table<T>>(probability, offset, x, 1);
}

template <RealPacket P>
LOCKSTEP_INLINE P erfcinv(const P& y) {
  using T = ValueOf<P>;
  const P probability = at_most(y, 2 - y);
  const P offset = probability - quantile_interval(probability).centre;
  return quantile<erfcinv_table<T>, erfcinv_tail_table<T>>(probability, offset, 1 - y, 1);
}

}  // namespace lockstep::detail::math
