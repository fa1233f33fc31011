// Reciprocals without a division, for low parts and for quotients that a remainder corrects.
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

/// 1 / x to 12, 24 or 48 bits, less its own rounding, where both it and x are normal.
template <int Bits, RealPacket P>
LOCKSTEP_INLINE P reciprocal_to(const P& x) {
  if constexpr (Bits == 12) {
    const P rough = rough_reciprocal(x);
    const P error = fma(-x, rough, 1);
    return fma(rough, fma(error, error, error), rough);
  } else {
    const P coarse = reciprocal_to<Bits / 2>(x);
    return fma(coarse, fma(-x, coarse, 1), coarse);
  }
}

}  // namespace lockstep::detail::math
