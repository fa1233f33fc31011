// The sine and cosine of a reduced angle, before their last rounding.
//
// Both are minimax series in the square of the remainder. The leading terms, r and 1 - r^2 / 2,
// stay in two parts, and the remainder's low part enters through the slope.
#pragma once

#include "lockstep/math/elementary/trigonometric/reduction.hpp"
#include "lockstep/math/elementary/trigonometric/sin_cos_tables.hpp"

namespace lockstep::detail::math {

// These three take |r| <= 0.788. Their results are not normalized: the low part is the rest of the
// series.

/// Within about 0.3 ULP.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> sine_near_zero(const Wide<P>& r) {
  const P square = r.high * r.high;
  const P series = horner<sine_series<ValueOf<P>>>(square);
  return {r.high, fma(square, fma(r.high, series, r.low * -0.5), r.low)};
}

/// Within about 0.1 ULP, since the cubic term is in two parts too.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> precise_sine_near_zero(const Wide<P>& r) {
  const P sixth = coefficient<sine_series<ValueOf<P>>, 0>;
  const Wide<P> square = two_product(r.high, r.high);
  const Wide<P> cube = square * r.high;
  const P head = fma(cube.high, sixth, r.high);
  const P lost = fma(cube.low, sixth, fma(cube.high, sixth, r.high - head));
  const P series = square.high * horner<sine_series<ValueOf<P>>, 1>(square.high);
  return {head, fma(cube.high, series, fma(r.low, fma(square.high, -0.5, 1), lost))};
}

/// Within about 0.1 ULP.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> cosine_near_zero(const Wide<P>& r) {
  const P square = r.high * r.high;
  const P half = r.high * -0.5;
  const P head = fma(half, r.high, 1);
  const P lost = fma(-r.high, r.low, fma(half, r.high, 1 - head));
  return {head, fma(square * square, horner<cosine_series<ValueOf<P>>>(square), lost)};
}

/// `value`, negated in quadrants 2 and 3.
template <RealPacket P>
LOCKSTEP_INLINE P with_sign_of_sine(const P& value, const Angle<P>& angle) {
  return times_sign(value, from_bits<P>(angle.quadrant << (bit_count<ValueOf<P>> - 2)));
}

/// Rounded, within about 0.8 ULP.
template <RealPacket P>
LOCKSTEP_INLINE P sine(const Angle<P>& angle) {
  const P even = rounded(sine_near_zero(angle.remainder));
  const P odd = rounded(cosine_near_zero(angle.remainder));
  return with_sign_of_sine(where(in_even_quadrant(angle), even, odd), angle);
}

/// Normalized, within about 0.1 ULP. For the cosine, pass plus_right_angle(angle).
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> wide_sine(const Angle<P>& angle) {
  const Wide<P> value =
      normalized(where(in_even_quadrant(angle), precise_sine_near_zero(angle.remainder),
                       cosine_near_zero(angle.remainder)));
  return {with_sign_of_sine(value.high, angle), with_sign_of_sine(value.low, angle)};
}

/// sin(pi x) for any x, normalized and within about 0.1 ULP. At integers it is a zero of either
/// sign.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> wide_sinpi(const P& x) {
  return wide_sine(reduce_half_turns(x));
}

}  // namespace lockstep::detail::math
