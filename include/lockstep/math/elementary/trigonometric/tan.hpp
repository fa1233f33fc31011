// tan.
//
// The angle reduces as for sin. The result is sin r / cos r, or -cos r / sin r in odd quadrants.
// Both stay in two parts through the division, so that only the quotient is rounded.
//
// Within 1 ULP.
#pragma once

#include "lockstep/math/elementary/trigonometric/sin_cos_core.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P tan(const P& x) {
  const Angle<P> angle = reduce_angle(abs(x));
  const Wide<P> opposite = normalized(precise_sine_near_zero(angle.remainder));
  const Wide<P> adjacent = normalized(cosine_near_zero(angle.remainder));
  const auto even = in_even_quadrant(angle);
  const Wide<P> ratio = where(even, opposite, -adjacent) / where(even, adjacent, opposite);
  return times_sign(rounded(ratio), x);
}

}  // namespace lockstep::detail::math
