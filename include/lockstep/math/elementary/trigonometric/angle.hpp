// Angles as a number of right angles and a remainder.
#pragma once

#include "lockstep/math/elementary/trigonometric/reduction_tables.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

/// quadrant * pi/2 + remainder, up to whole turns. Only the last two bits of the quadrant count.
template <RealPacket P>
struct Angle {
  typename P::Unsigned quadrant;
  Wide<P> remainder;
};

template <RealPacket P>
LOCKSTEP_INLINE Angle<P> where(const typename P::Mask& mask, const Angle<P>& a, const Angle<P>& b) {
  return {where(mask, a.quadrant, b.quadrant), where(mask, a.remainder, b.remainder)};
}

template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask in_even_quadrant(const Angle<P>& angle) {
  return (angle.quadrant & 1) == 0;
}

/// The angle whose sine is the cosine of this one.
template <RealPacket P>
LOCKSTEP_INLINE Angle<P> plus_right_angle(const Angle<P>& angle) {
  return {angle.quadrant + 1, angle.remainder};
}

/// pi/2 times a power of two.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> half_pi(ValueOf<P> factor = 1) {
  return {coefficient<half_pi_parts<ValueOf<P>>, 0> * factor,
          coefficient<half_pi_parts<ValueOf<P>>, 1> * factor};
}

/// right_angles * pi/2 + offset, rounded once. The count is 0, or else 1 or 2 and outweighs the
/// offset.
template <RealPacket P>
LOCKSTEP_INLINE P add_right_angles(const P& right_angles, const Wide<P>& offset) {
  const Wide<P> unit = half_pi<P>();
  const P sum = fma(right_angles, unit.high, offset.high);
  const P lost = fma(right_angles, unit.high, -sum) + offset.high;
  return sum + (lost + fma(right_angles, unit.low, offset.low));
}

}  // namespace lockstep::detail::math
