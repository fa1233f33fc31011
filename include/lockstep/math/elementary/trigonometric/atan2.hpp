// atan2.
//
// The arctangent of |y / x| is as in atan.hpp. The quotient's rounding error would cost up to an
// ULP, so it is added back through the slope at the anchor. Left of the y axis, the result is
// taken from pi in two parts.
//
// Within 1 ULP. The worst errors found:
//   float 0.74 at (0x1.4bee64p-119, 0x1.85fd5ep-116)
//   double 0.73 at (0x1.6bc5dcac9f894p-338, 0x1.ad5c28dd81917p-335)
#pragma once

#include "lockstep/math/elementary/trigonometric/angle.hpp"
#include "lockstep/math/elementary/trigonometric/atan.hpp"
#include "lockstep/math/rough.hpp"

namespace lockstep::detail::math {

/// The low part of `ratio`, roughly. The remainder must not underflow.
template <RealPacket P>
LOCKSTEP_INLINE P lost_in_ratio(const P& rise, const P& run, const P& ratio) {
  return fma(-ratio, run, rise) * rough_reciprocal(run);
}

/// rise / run for magnitudes of any size. Two zeros give 0, two infinities 1, and at most 2^60.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> extreme_ratio(const P& rise, const P& run, const P& ratio) {
  const P factor = where(run > 1, P(0x1p-64), P(per_precision<ValueOf<P>>(0x1p64f, 0x1p200)));
  const auto needs_low = (ratio > 0x1p-30) & (ratio < 0x1p60);
  return {where(rise == run, where(run == 0, P(0), P(1)), at_most(ratio, P(0x1p60))),
          where(needs_low, lost_in_ratio(rise * factor, run * factor, ratio), P(0))};
}

template <RealPacket P>
LOCKSTEP_INLINE P atan2(const P& y, const P& x) {
  using T = ValueOf<P>;
  const P rise = abs(y);
  const P run = abs(x);
  const P quotient = rise / run;
  Wide<P> ratio = {quotient, lost_in_ratio(rise, run, quotient)};
  const auto ordinary = (rise > 0x1p-30) & (rise < 0x1p30) & (run > 0x1p-30) & (run < 0x1p30);
  if (rarely(!ordinary)) {
    ratio = where(ordinary, ratio, extreme_ratio(rise, run, quotient));
  }

  const auto interval = atan_interval(ratio.high);
  const AtanTerms<P> terms = atan_terms(ratio.high, interval);
  const P correction = ratio.low * lookup<atan_anchors<T>>(2, interval);
  const Wide<P> head = fast_two_sum(terms.anchor_angle, terms.linear);
  const P tail = fma(terms.cube, terms.series, correction) + head.low;
  const P right_angles = 1 - times_sign(P(1), x);
  return times_sign(add_right_angles(right_angles, {times_sign(head.high, x), times_sign(tail, x)}),
                    y);
}

}  // namespace lockstep::detail::math
