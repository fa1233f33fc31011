// log(1 + x).
//
// 1 + x is formed exactly, in two parts. The high part is reduced as in log_wide.hpp, and the low
// part, scaled alike, joins the offset r: around 0 that gives back r = x, with no division.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.60 at log1p(0x1.003ca4p-6)
//   double 0.55 at log1p(0x1.000000f18317bp-5)
#pragma once

#include "lockstep/math/elementary/exponential/log.hpp"

namespace lockstep::detail::math {

/// log(x.high + x.low), for x.high normal and below 2^126 (float) or 2^1022 (double), and x.low
/// within a few ULP of it.
template <RealPacket P>
LOCKSTEP_INLINE P log_of_sum(const Wide<P>& x) {
  LogReduction<P> reduction = reduce_log<P>(to_bits(x.high));
  const P significand = split_binade<P>(to_bits(x.high), log_first_edge<ValueOf<P>>).significand;
  const P factor =
      from_bits<P>(to_bits(reduction.reciprocal) - (to_bits(x.high) - to_bits(significand)));
  const Wide<P> offset = fast_two_sum(reduction.offset, x.low * factor);
  reduction.offset = offset.high;
  reduction.base.low += offset.low;
  return rounded(log_unrounded(reduction));
}

template <RealPacket P>
LOCKSTEP_INLINE P log1p(const P& x) {
  const Wide<P> sum = two_sum(P(1), x);
  P ordinary = where(x == 0, x, log_of_sum(sum));
  const auto extreme = !((x > -1) & (x < 0x1p100));
  if (rarely(extreme)) {
    return where(extreme, log(sum.high), ordinary);
  }
  return ordinary;
}

}  // namespace lockstep::detail::math
