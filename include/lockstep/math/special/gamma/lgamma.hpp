// The logarithm of |gamma|.
//
// From 1/4 to 64 or so it is piecewise (log_gamma.hpp), above that Stirling's series, and about 0
// a series less log |x|. Other negative arguments reflect, in double for both precisions and in two
// parts. That still cancels too much beside the 29 zeros that doubles can resolve, so in double
// each has a polynomial of its own.
//
// Within 1 ULP in float and 2 in double. The worst found, among all floats and sampled doubles:
//   0.77 at -0x1.ba5fd2p-3f, 0.97 at 0x1.3fffffffffcbcp+0
#pragma once

#include "lockstep/math/special/gamma/lgamma_tables.hpp"
#include "lockstep/math/special/gamma/log_gamma.hpp"

namespace lockstep::detail::math {

/// Only the last operation can overflow.
template <RealPacket P>
LOCKSTEP_INLINE P lgamma_of_large(const P& x) {
  using T = ValueOf<P>;
  const Wide<P> logarithm = log_wide(x);
  const P slope = logarithm.high - 1;
  const P rest = fma(slope, -0.5, coefficient<stirling_constant<T>, 0>) + stirling_tail(x);
  const P result = fma(x, slope, fma(x - 0.5, logarithm.low, rest));
  return where(x == infinity<T>, x, result);
}

template <RealPacket P>
LOCKSTEP_INLINE P lgamma_near_zero(const P& x) {
  const Wide<P> logarithm = log_wide_subnormal(abs(x));
  const P series = horner<lgamma_series<ValueOf<P>>>(x);
  return where(x == 0, P(infinity<ValueOf<P>>), (series - logarithm.low) - logarithm.high);
}

template <DoublePacket P>
LOCKSTEP_INLINE P lgamma_beside_negative_zero(const P& x) {
  // Each half of a unit interval holds one zero, and the last bits of this sum count halves.
  const auto half = to_bits(floor(x * -2) + (0x1p52 - 4));
  const auto column = where(x > lgamma_between_first_zeros, typename P::Unsigned(0), half);
  const P distance = (x - lookup<lgamma_zeros>(0, column)) * lookup<lgamma_zeros>(1, column);
  return rounded(wide_horner<lgamma_zero_pieces, 3>(distance, column));
}

/// To the precision that T needs.
template <Real T, DoublePacket P>
LOCKSTEP_INLINE P lgamma_by_reflection(const P& x) {
  const Wide<P> factor = reflection_factor(-x);
  const Wide<P> sum = log_wide(abs(factor.high)) + wide_log_gamma(-x);
  P result = -sum.high - (sum.low + factor.low / factor.high);
  const auto pole = x == rint(x);
  if constexpr (std::same_as<T, double>) {
    const auto cancels = (abs(result) < lgamma_cancellation_limit) & (x < -2) & !pole;
    if (any(cancels)) {
      result = where(cancels, lgamma_beside_negative_zero(x), result);
    }
  }
  return where(pole, P(infinity<double>), result);
}

template <RealPacket P>
LOCKSTEP_INLINE P lgamma_outside_octaves(const P& x) {
  using T = ValueOf<P>;
  P result = x;
  if (const auto large = x >= octaves_end<T>; any(large)) {
    result = where(large, lgamma_of_large(x), result);
  }
  if (const auto small = abs(x) < octaves_start<T>; any(small)) {
    result = where(small, lgamma_near_zero(x), result);
  }
  if (const auto negative = x <= -octaves_start<T>; any(negative)) {
    const auto wide_x = convert<double>(where(negative, x, P(-1)));
    result = where(negative, convert<T>(lgamma_by_reflection<T>(wide_x)), result);
  }
  return result;
}

template <RealPacket P>
LOCKSTEP_INLINE P lgamma(const P& x) {
  using T = ValueOf<P>;
  const auto tabulated = in_positive_range(x, octaves_start<T>, octaves_end<T>);
  const P usual = rounded(log_gamma_in_octaves<2>(x));
  return side_path<lgamma_outside_octaves<SideLanes<P>>>(!tabulated, usual, x);
}

}  // namespace lockstep::detail::math
