// ldexp, for any exponent, rounded once.
#pragma once

#include "lockstep/math/elementary/exponential/scale.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P ldexp(const P& x, const typename P::template Of<std::int32_t>& exponent) {
  return scale(x, convert<ValueOf<typename P::Signed>>(exponent));
}

}  // namespace lockstep::detail::math
