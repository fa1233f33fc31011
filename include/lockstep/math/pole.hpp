// Functions with a simple pole at 0.
#pragma once

#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

/// 1 / x + rest, where the reciprocal is the larger. If that overflows, the low part is 0.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> reciprocal_plus(const P& x, const P& rest) {
  const P reciprocal = 1 / x;
  const Wide<P> sum = fast_two_sum(reciprocal, rest);
  const P low = fma(fma(-reciprocal, x, 1), reciprocal, sum.low);
  return {sum.high, where(abs(reciprocal) == infinity<ValueOf<P>>, P(0), low)};
}

}  // namespace lockstep::detail::math
