// erf(x) = head * |x| + rest(|x| - centre), with the sign of x, on 16 equal intervals that end
// where erf rounds to 1. The rest has degree 5 (float) or 12 (double).
//
// The head is near erf(centre) / centre, so the rest is at most about an eighth of the result, and
// only the last fma rounds at full size.
//
// Bound: 1 ULP. Worst of all floats and of sampled doubles:
//   0.84 at 0x1.8bfac2p-2 (float), 0.75 at -0x1.aefc26d771efep-1021 (double)
#pragma once

#include "lockstep/math/elementary/exponential/scale.hpp"
#include "lockstep/math/piecewise.hpp"
#include "lockstep/math/special/error/erf_tables.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P erf(const P& x) {
  using T = ValueOf<P>;
  constexpr T step = erf_step<T>;
  constexpr T end = step * (TypeOf<erf_table<T>>::width - T(0.5)) - T(0x1p-12);
  const P size = at_most(abs(x), end);
  const ShiftedInteger<P> interval = nearest_integer(size, 1 / step);
  const P offset = fma(interval.real(), -step, size);
  const auto [head, rest] = evaluate_piece<erf_table<T>>(interval.low_bits(), offset);
  return times_sign(fma(head, size, rest), x);
}

}  // namespace lockstep::detail::math
