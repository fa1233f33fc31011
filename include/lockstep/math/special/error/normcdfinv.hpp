// The inverse of the standard normal distribution function, as a quantile (quantile.hpp) of the
// tail probability min(p, 1 - p), which is exact. Its tables include the factor sqrt 2.
//
// Bound: 1 ULP (float), 2 ULP (double). Worst of all floats and of sampled doubles:
//   0.91 at 0x1.3bfe0cp-2 (float), 0.87 at 0x1.3d0ded4c52fdp-2 (double)
#pragma once

#include "lockstep/math/special/error/normcdfinv_tables.hpp"
#include "lockstep/math/special/error/quantile.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P normcdfinv(const P& p) {
  using T = ValueOf<P>;
  const P probability = at_most(p, 1 - p);
  const P offset = probability - quantile_interval(probability).centre;
  return quantile<normcdfinv_table<T>, normcdfinv_tail_table<T>>(probability, offset, p - 0.5F,
                                                                 0.5F);
}

}  // namespace lockstep::detail::math
