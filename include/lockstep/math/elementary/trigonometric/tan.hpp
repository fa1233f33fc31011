// tan.
//
// The angle reduces as for sin. The result is sin r / cos r, or -cos r / sin r in odd quadrants.
// Both stay in two parts through the division, so that only the quotient is rounded.
//
// Within 1 ULP. The worst errors found:
//   float 0.65 at 0x1.f281b4p+78, double 0.62 at 0x1.7f4638c4e6401p+5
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
