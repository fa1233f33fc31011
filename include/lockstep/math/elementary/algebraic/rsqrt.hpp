// rsqrt, with no division or square root on the usual path.
//
// Halving the bits of x gives a seed y with x y^2 in [3/4, 27/32], and a polynomial in that product
// refines it. The estimate is then cut to half its digits, so that its residual 1 - x y^2 is
// rounded only once. Two terms of the binomial series in the residual finish.
//
// Within 1 ULP. The worst errors found:
//   float 0.53 at 0x1.8221cep-126, double 0.51 at 0x1.1b237be3c4047p-934
#pragma once

#include "lockstep/math/elementary/algebraic/root_support.hpp"
#include "lockstep/math/elementary/algebraic/rsqrt_tables.hpp"

namespace lockstep::detail::math {

/// For x and 1 / x both normal.
template <RealPacket P>
LOCKSTEP_INLINE P rsqrt_of_ordinary(const P& x) {
  using T = ValueOf<P>;
  // One and a half times the bias, less a quarter of an octave.
  constexpr UnsignedOfSize<sizeof(T)> quarter_octaves = 6 * exponent_bias<T> - 1;
  const P seed = from_bits<P>((quarter_octaves << (fraction_bits<T> - 2)) - (to_bits(x) >> 1));
  const P estimate = leading_half(seed * horner<rsqrt_refinement<T>>(x * seed * seed));
  const P residual = fma(-x, estimate * estimate, 1);
  return fma(estimate * residual, fma(residual, 0.375, 0.5), estimate);
}

template <RealPacket P>
LOCKSTEP_INLINE P rsqrt(const P& x) {
  using T = ValueOf<P>;
  const auto extreme = outside(x, smallest_normal<T>, largest<T> / 8);
  if (rarely(extreme)) {
    const P factor = where(extreme, where(x < 1, P(0x1p32), P(0x1p-32)), P(1));
    // On the bits: Intel's OpenCL compiler makes 0 < x < infinity true of negative subnormals.
    const auto special = outside(x, per_precision<T>(0x1p-149F, 0x1p-1074), largest<T>);
    return where(special, 1 / sqrt(x), rsqrt_of_ordinary(x * factor * factor) * factor);
  }
  return rsqrt_of_ordinary(x);
}

}  // namespace lockstep::detail::math
