// sin and cos, of radians and of half turns.
//
// The angle reduces to a remainder within pi/4 in two parts (reduction.hpp), since one rounding of
// it would cost half an ULP. The quadrant then picks the sine or the cosine series
// (sin_cos_core.hpp).
//
// Within 1 ULP.
#pragma once

#include "lockstep/math/elementary/trigonometric/sin_cos_core.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P sin(const P& x) {
  return times_sign(sine(reduce_angle(abs(x))), x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cos(const P& x) {
  return sine(plus_right_angle(reduce_angle(abs(x))));
}

// Adding zero turns -0 into +0.
template <RealPacket P>
LOCKSTEP_INLINE P sinpi(const P& x) {
  return times_sign(sine(reduce_half_turns(abs(x))) + 0, x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cospi(const P& x) {
  return sine(plus_right_angle(reduce_half_turns(abs(x)))) + 0;
}

}  // namespace lockstep::detail::math
