// Reduces an angle to the nearest multiple of pi/2 and a remainder in two parts.
//
// Moderate angles subtract pi/2 in three parts (Cody and Waite). The first step is exact, and the
// second keeps its rounding error. Huge angles reduce in integers.
#pragma once

#include "lockstep/math/elementary/exponential/scale.hpp"
#include "lockstep/math/elementary/trigonometric/integer_reduction.hpp"

namespace lockstep::detail::math {
template <Real T>
inline constexpr T largest_moderate_angle = per_precision<T>(0x1p15f, 0x1p32);

/// For |x| up to largest_moderate_angle. Beside its rounding error, the low part of the remainder
/// holds up to |x| * 2^-49 in float and |x| * 2^-107 in double, and so may not be normalized.
template <RealPacket P>
LOCKSTEP_INLINE Angle<P> reduce_moderate_angle(const P& x) {
  using T = ValueOf<P>;
  const ShiftedInteger<P> quadrant = nearest_integer(x, quadrants_per_radian<T>);
  const P count = quadrant.real();
  const P rough = fma(count, -coefficient<half_pi_parts<T>, 0>, x);
  const P high = rough - count * coefficient<half_pi_parts<T>, 1>;
  const P low = fma(count, -coefficient<half_pi_parts<T>, 1>, rough - high);
  return {quadrant.low_bits(), {high, fma(count, -coefficient<half_pi_parts<T>, 2>, low)}};
}

/// For any angle that is not negative. The remainder is at most 0.788 in size, with a relative
/// error below 2^-29 in float and 2^-62 in double. It is NaN where the angle is not finite.
template <RealPacket P>
LOCKSTEP_INLINE Angle<P> reduce_angle(const P& magnitude) {
  Angle<P> angle = reduce_moderate_angle(magnitude);
  const auto huge = magnitude > largest_moderate_angle<ValueOf<P>>;
  if (rarely(huge)) {
    const Angle<P> exact = reduce_in_integers(magnitude);
    // Part by part, or g++ keeps the angle in memory on the usual path too.
    angle.quadrant = where(huge, exact.quadrant, angle.quadrant);
    // Infinity times zero is NaN.
    angle.remainder.high =
        where(huge, fma(magnitude, 0, exact.remainder.high), angle.remainder.high);
    angle.remainder.low = where(huge, exact.remainder.low, angle.remainder.low);
  }
  return {angle.quadrant, {angle.remainder.high, angle.remainder.low}};
}

/// The angle pi * x, for any x. The remainder is NaN where x is not finite.
template <RealPacket P>
LOCKSTEP_INLINE Angle<P> reduce_half_turns(const P& x) {
  using T = ValueOf<P>;
  P within_reach = x;
  const auto large = abs(x) > per_precision<T>(0x1p20f, 0x1p49);
  if (rarely(large)) {
    within_reach = where(large, fma(rint(x * 0.5), -2, x), x);
  }
  const ShiftedInteger<P> quadrant = nearest_integer(within_reach, 2);
  const P half_turns = fma(quadrant.real(), -0.5, within_reach);
  return {quadrant.low_bits(), half_pi<P>(2) * half_turns};
}

}  // namespace lockstep::detail::math
