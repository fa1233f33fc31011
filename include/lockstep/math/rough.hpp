// Low parts need only a few correct bits, and so no division.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail::math {

/// 2^Exponent / x within 5.1%, where both it and x are positive and normal. Finite for a zero x.
template <int Exponent = 0, RealPacket P>
LOCKSTEP_INLINE P rough_reciprocal(const P& x) {
  using T = ValueOf<P>;
  // Bits are nearly a logarithm. Taking off 26/256 of an octave centres the error.
  constexpr UnsignedOfSize<sizeof(T)> octaves = 2 * exponent_bias<T> + Exponent;
  return from_bits<P>(((256 * octaves - 26) << (fraction_bits<T> - 8)) - to_bits(x));
}

}  // namespace lockstep::detail::math
