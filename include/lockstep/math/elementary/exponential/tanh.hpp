// tanh x, odd, monotonic and never above 1 in magnitude.
//
// Float: polynomials of degree 5 on 30 intervals, which the leading bits of |x| + 3/4 name. Each is
// centred where tanh is a float to 10 more bits, so its constant term needs no low part.
// Double: t / (t + 2) with t = e^(2 |x|) - 1, all in two parts, so that only the last step rounds.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.77 at tanh(0x1.000b8ap-4)
//   double 0.55 at tanh(0x1.7ffffff79fcbap-3)
#pragma once

#include "lockstep/math/elementary/exponential/expm1.hpp"
#include "lockstep/math/elementary/exponential/hyperbolic_tables.hpp"

namespace lockstep::detail::math {

template <FloatPacket P>
LOCKSTEP_INLINE P tanh(const P& x) {
  const P size = at_most(abs(x), 9.125F);
  const P shifted = size + tanh_offset;
  const auto interval = to_bits(shifted) >> (fraction_bits<float> - 3);
  const P offset = size - lookup<tanh_intervals>(0, interval);
  const P slope = horner<tanh_intervals, 2>(offset, interval);
  // The first interval adds x itself last: a slope near 1 would lose half an ULP more.
  const P value = where(shifted < tanh_offset + 0x1p-4F, size, lookup<tanh_intervals>(1, interval));
  return times_sign(fma(offset, slope, value), x);
}

template <DoublePacket P>
LOCKSTEP_INLINE P tanh(const P& x) {
  const P size = at_most(abs(x), 20);
  const PowerAndGrowth<P> exponential = exp_as_growth(size + size);
  const Wide<P> numerator = normalized(exponential.plus(exponential.power - 1));
  return times_sign(rounded(numerator / (numerator + P(2))), x);
}

}  // namespace lockstep::detail::math
