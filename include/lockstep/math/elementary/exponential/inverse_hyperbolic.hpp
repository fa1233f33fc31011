// asinh, acosh and atanh, as logarithms that lose nothing to the rounding of their arguments:
//
//   asinh x = log(x + sqrt(x^2 + 1)),  acosh x = log(x + sqrt(x^2 - 1)),
//   atanh x = log(2 / (1 - x) - 1) / 2.
//
// For asinh, the low part of the root is its residual over twice the root, for which a rough
// reciprocal will do. acosh corrects the logarithm of the rounded sum by a step of Newton's method.
// Tiny arguments are returned as they are, and huge ones give log x + ln 2.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.72 at asinh(0x1.06a222p-1)
//   double 0.69 at asinh(0x1.059ec861dc8f8p-1)
//   float  0.59 at acosh(0x1.0006aap+0)
//   double 0.53 at acosh(0x1.001f3b8ad1fep+0)
//   float  0.60 at atanh(0x1.fd9cfp-8)
//   double 0.57 at atanh(-0x1.f8460ebc517bdp-7)
#pragma once

#include "lockstep/math/elementary/exponential/log1p.hpp"

namespace lockstep::detail::math {

/// Below this, x^3 is lost beside x.
template <Real T>
inline constexpr T negligible_cube = per_precision<T>(0x1p-12F, 0x1p-27);

/// From here, 1 is lost beside x^2, which is still finite.
inline constexpr float huge_hyperbolic = 0x1p59F;

/// log(2 x) for a positive normal x. Infinity and NaN stay as they are.
template <RealPacket P>
LOCKSTEP_INLINE P log_of_twice(const P& x) {
  using T = ValueOf<P>;
  const Wide<P> logarithm =
      log_unrounded(reduce_log<P>(to_bits(x) + to_bits(P(smallest_normal<T>))));
  return where(x < infinity<T>, rounded(logarithm), x);
}

template <RealPacket P>
LOCKSTEP_INLINE P asinh(const P& x) {
  const P size = abs(x);
  const P root = sqrt(fma(x, x, 1));
  const P residual = fma(x, x, fma(-root, root, 1));
  const Wide<P> sum = fast_two_sum(root, size);
  // Negating the logarithm that the bits resemble gives 1 / (2 root): exact at 1, 1/8 off at worst.
  const P half_reciprocal = from_bits<P>(to_bits(P(1)) + to_bits(P(0.5)) - to_bits(root));
  P result = log_of_sum(Wide<P>{sum.high, fma(residual, half_reciprocal, sum.low)});
  if (const auto huge = !(size < huge_hyperbolic); rarely(huge)) {
    result = where(huge, log_of_twice(size), result);
  }
  return where(size < negligible_cube<ValueOf<P>>, x, times_sign(result, x));
}

template <RealPacket P>
LOCKSTEP_INLINE P acosh(const P& x) {
  const P sum = x + sqrt(fma(x, x, -1));
  // (x - cosh(log sum)) / sinh(log sum), where 2 x - sum is exact.
  const P step = fma(fma(x, 2, -sum), sum, -1) / fma(sum, sum, -1);
  const Wide<P> logarithm = log_unrounded<DoublePacket<P>>(reduce_log<P>(to_bits(sum)));
  P result = logarithm.high + (logarithm.low + step);
  if (const auto ordinary = (x > 1) & (x < huge_hyperbolic); rarely(!ordinary)) {
    const P edge = where(x == 1, P(0), P(quiet_nan<ValueOf<P>>));
    result = where(ordinary, result, where(x > 1, log_of_twice(x), edge));
  }
  return result;
}

template <RealPacket P>
LOCKSTEP_INLINE P atanh(const P& x) {
  using T = ValueOf<P>;
  const P size = abs(x);
  const Wide<P> half_gap = fma_with_error(size, P(-0.5), P(0.5));
  const P reciprocal = 1 / half_gap.high;
  const P error = fma(-reciprocal, half_gap.low, fma(-reciprocal, half_gap.high, 1));
  const P inside = log_of_sum(Wide<P>{reciprocal - 1, reciprocal * error}) * 0.5;
  P result = where(size < negligible_cube<T>, size, inside);
  if (rarely(!(size < 1))) {
    result = where(size < 1, result, where(size == 1, P(infinity<T>), P(quiet_nan<T>)));
  }
  return times_sign(result, x);
}

}  // namespace lockstep::detail::math
