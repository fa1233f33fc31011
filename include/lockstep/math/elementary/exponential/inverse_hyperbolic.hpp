// asinh, acosh and atanh, as logarithms of arguments formed in two parts:
//
//   asinh x = log(x + sqrt(x^2 + 1)),  acosh x = log(x + sqrt(x^2 - 1)),
//   atanh x = log((1 + x) / (1 - x)) / 2.
//
// The low part of a square root is its residual over twice the root, for which a rough reciprocal
// will do. Tiny arguments are returned as they are, and huge ones give log x + ln 2.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.72 at asinh(0x1.06a222p-1)
//   double 0.69 at asinh(0x1.059ec861dc8f8p-1)
//   float  0.61 at acosh(0x1.0012dap+0)
//   double 0.60 at acosh(0x1.00124d42a64d9p+0)
//   float  0.60 at atanh(0x1.fd9cfp-8)
//   double 0.57 at atanh(0x1.ffd6728e0608p-7)
#pragma once

#include "lockstep/math/elementary/exponential/log1p.hpp"

namespace lockstep::detail::math {

/// Below this, x^3 is lost beside x.
template <Real T>
inline constexpr T negligible_cube = per_precision<T>(0x1p-12F, 0x1p-27);

/// log(x + root), given what the square of the rounded root lacks.
template <RealPacket P>
LOCKSTEP_INLINE P log_with_root(const P& x, const Wide<P>& sum, const P& root, const P& residual) {
  using T = ValueOf<P>;
  // Negating the logarithm that the bits resemble gives 1 / (2 root): exact at 1, 1/8 off at worst.
  const P half_reciprocal = from_bits<P>(to_bits(P(1)) + to_bits(P(0.5)) - to_bits(root));
  P ordinary = log_of_sum(Wide<P>{sum.high, fma(residual, half_reciprocal, sum.low)});
  const auto extreme = !(sum.high < 0x1p60);
  if (rarely(extreme)) {
    const Wide<P> doubled =
        log_unrounded(reduce_log<P>(to_bits(x) + to_bits(P(smallest_normal<T>))));
    return where(extreme, with_log_limits(where(isnan(root), root, x), rounded(doubled)), ordinary);
  }
  return ordinary;
}

template <RealPacket P>
LOCKSTEP_INLINE P asinh(const P& x) {
  const P size = abs(x);
  const P root = sqrt(fma(x, x, 1));
  const P residual = fma(x, x, fma(-root, root, 1));
  const P result = log_with_root(size, fast_two_sum(root, size), root, residual);
  return where(size < negligible_cube<ValueOf<P>>, x, times_sign(result, x));
}

template <RealPacket P>
LOCKSTEP_INLINE P acosh(const P& x) {
  const Wide<P> square = two_product(x, x);
  const P root = sqrt(fma(x, x, -1));
  const P residual = fma(-root, root, square.high - 1) + square.low;
  const P result = log_with_root(x, fast_two_sum(x, root), root, residual);
  return where(x < 1, P(quiet_nan<ValueOf<P>>), result);
}

template <RealPacket P>
LOCKSTEP_INLINE P atanh(const P& x) {
  using T = ValueOf<P>;
  const P size = abs(x);
  const P inside = log_of_sum(fast_two_sum(P(1), size) / fast_two_sum(P(1), -size)) * 0.5;
  P result = where(size < negligible_cube<T>, size, inside);
  if (rarely(!(size < 1))) {
    result = where(size < 1, result, where(size == 1, P(infinity<T>), P(quiet_nan<T>)));
  }
  return times_sign(result, x);
}

}  // namespace lockstep::detail::math
