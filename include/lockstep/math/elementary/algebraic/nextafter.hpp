// nextafter, exactly: neighbouring magnitudes have neighbouring bits.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P nextafter(const P& x, const P& toward) {
  // A zero steps outward, on the side of its goal.
  const P start = where(x == 0, from_bits<P>(sign_bits(toward)), x);
  const auto outward = times_sign(toward, start) > abs(start);
  const P next = from_bits<P>(where(outward, to_bits(start) + 1, to_bits(start) - 1));
  return where((x < toward) | (x > toward), next, where(isnan(x), x, toward));
}

}  // namespace lockstep::detail::math
