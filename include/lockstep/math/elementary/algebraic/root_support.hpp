// What the roots share.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail::math {

/// Drops the last half of the digits, so that the square is exact.
template <RealPacket P>
LOCKSTEP_INLINE P leading_half(const P& x) {
  constexpr int dropped = (fraction_bits<ValueOf<P>> + 2) / 2;
  return from_bits<P>(to_bits(x) & (~UnsignedOfSize<sizeof(ValueOf<P>)>{0} << dropped));
}

/// The lanes outside [low, high], NaN included, in one comparison. Both ends are positive.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask outside(const P& x, ValueOf<P> low, ValueOf<P> high) {
  return to_bits(x) - to_bits(P(low)) > to_bits(P(high)) - to_bits(P(low));
}

}  // namespace lockstep::detail::math
