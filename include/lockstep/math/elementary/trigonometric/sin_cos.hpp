// sin, cos, and cospi.
//
// The angle reduces to a remainder within pi/4 in two parts (reduction.hpp), since one rounding of
// it would cost half an ULP. The quadrant then picks the sine or the cosine series
// (sin_cos_core.hpp).
//
// Within 1 ULP. The worst errors found:
//   sin: float 0.77 at 0x1.6e4694p+105, double 0.75 at 0x1.858eb79a20c1dp+4
//   cos: float 0.77 at 0x1.f741a4p+23, double 0.75 at 0x1.439583dc27049p+6
//   cospi: float 0.75 at 0x1.011d9p-2, double 0.75 at 0x1.7df20082dd58dp-1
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
LOCKSTEP_INLINE P cospi(const P& x) {
  return sine(plus_right_angle(reduce_half_turns(abs(x)))) + 0;
}

}  // namespace lockstep::detail::math
