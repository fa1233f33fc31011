// cbrt.
//
// A third of the bits of x gives a seed y with x y^3 in [0.625, 0.746], and a polynomial in that
// product turns x y^2 into an estimate of the root. The estimate is cut to half its digits, so that
// x less its cube is rounded only once. Two terms of the binomial series in the residual finish.
//
// Within 1 ULP. The worst errors found:
//   float 0.51 at 0x1.383f26p-126, double 0.51 at 0x1.ffff51bcaacc3p+2
#pragma once

#include "lockstep/math/elementary/algebraic/cbrt_tables.hpp"
#include "lockstep/math/elementary/algebraic/root_support.hpp"

namespace lockstep::detail::math {

/// Reals do the division: the leading bits of x pass through the fraction of a power of two.
template <RealPacket P>
LOCKSTEP_INLINE P inverse_cube_root_seed(const P& x) {
  using T = ValueOf<P>;
  constexpr int spare = bit_count<T> - fraction_bits<T>;
  constexpr auto carrier = static_cast<T>(std::int64_t{1} << fraction_bits<T>);
  constexpr T octave = carrier / (1 << spare);
  // Four thirds of the bias, less a quarter of an octave.
  constexpr T origin = carrier + octave * (16 * exponent_bias<T> - 3) / 12;
  const P leading = from_bits<P>((to_bits(x) >> spare) | to_bits(P(carrier))) - carrier;
  return from_bits<P>(to_bits(fma(leading, -1.0 / 3, origin)) << spare);
}

/// For a finite x whose residual cannot underflow.
template <RealPacket P>
LOCKSTEP_INLINE P cbrt_of_ordinary(const P& x) {
  const P seed = inverse_cube_root_seed(x);
  const P rough = x * (seed * seed);
  const P estimate = leading_half(rough * horner<cbrt_refinement<ValueOf<P>>>(rough * seed));
  const P residual = fma(-estimate, estimate * estimate, x) / x;
  return fma(estimate * residual, fma(residual, 2.0 / 9, 1.0 / 3), estimate);
}

template <RealPacket P>
LOCKSTEP_INLINE P cbrt(const P& x) {
  using T = ValueOf<P>;
  const P magnitude = abs(x);
  const auto extreme = outside(magnitude, per_precision<T>(0x1p-90f, 0x1p-960), largest<T>);
  if (rarely(extreme)) {
    const P root = cbrt_of_ordinary(where(extreme, magnitude * 0x1p120, magnitude));
    return where((magnitude > 0) & (magnitude < infinity<T>),
                 times_sign(where(extreme, root * 0x1p-40, root), x), x);
  }
  return times_sign(cbrt_of_ordinary(magnitude), x);
}

}  // namespace lockstep::detail::math
