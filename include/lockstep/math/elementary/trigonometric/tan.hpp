// tan.
//
// The angle reduces as for sin. The result is tan r, or -1 / tan r in odd quadrants. tan r is a
// series of degree 15 (float) or 31 (double) whose first two terms are in two parts. Its reciprocal
// is corrected by the residual, so that only the result is rounded.
//
// Within 1 ULP. The worst errors found:
//   float 0.77 at 0x1.e801fap+103, double 0.72 at 0x1.c41ebfe0a17cfp+2
#pragma once

#include "lockstep/math/elementary/trigonometric/reduction.hpp"
#include "lockstep/math/elementary/trigonometric/tan_tables.hpp"

namespace lockstep::detail::math {

/// Normalized, for |r| <= 0.788.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> tangent_near_zero(const Wide<P>& r) {
  using T = ValueOf<P>;
  const P third = coefficient<tangent_series<T>, 0>;
  const Wide<P> square = two_product(r.high, r.high);
  const Wide<P> cube = square * r.high;
  const Wide<P> head = fma_with_error(cube.high, third, r.high);
  const P series = horner<tangent_series<T>, 1>(square.high);
  // The low part enters through the slope, 1 + tan^2 r.
  const P shift = fma(r.low * head.high, head.high, r.low);
  const P small = fma(cube.low, third, head.low) + shift;
  return fast_two_sum(head.high, fma(cube.high * square.high, series, small));
}

template <RealPacket P>
LOCKSTEP_INLINE P tan(const P& x) {
  const Angle<P> angle = reduce_angle(abs(x));
  const Wide<P> tangent = tangent_near_zero(angle.remainder);
  const P quotient = -1 / tangent.high;
  const P error = fma(quotient, tangent.low, fma(quotient, tangent.high, 1));
  const P odd = fma(quotient, error, quotient);
  return times_sign(where(in_even_quadrant(angle), tangent.high, odd), x);
}

}  // namespace lockstep::detail::math
