// The modified Bessel functions I0 and I1, and the same times exp(-|x|).
//
// The scaled functions vary slowly. exp(-x) I0(x) and exp(-x) I1(x) / x are piecewise up to 239 in
// float and 28 in double, and asymptotic beyond. They and the exponential are in two parts, so the
// product rounds once. Its power of two comes last, since I0 is finite where exp is not.
//
// Within 1 ULP in float and 2 in double. The worst found, among all floats and sampled doubles:
//   i0   0.63 at 0x1.be3428p+0f, 0.59 at 0x1.c6dbd416abadcp-3
//   i1   0.76 at 0x1.0d716p+4f,  0.65 at 0x1.3fe9e8e98b3p+1
//   i0e  0.61 at 0x1.3ec0c4p+0f, 0.80 at 0x1.ffffffffffffdp-3
//   i1e  0.78 at 0x1.3fdb1ap+3f, 0.66 at 0x1.2f6301cfd1646p+1
#pragma once

#include "lockstep/math/piecewise.hpp"
#include "lockstep/math/special/modified_bessel/first_kind_tables.hpp"
#include "lockstep/math/special/modified_bessel/scaling.hpp"

namespace lockstep::detail::math {

/// exp(-x) I(x), for x from 0 up to bessel_i_pieces_end.
template <int Order, RealPacket P>
LOCKSTEP_INLINE Wide<P> tabulated_bessel_i(const P& x) {
  using T = ValueOf<P>;
  const auto [column, centre] = logarithmic_interval<2>(x + bessel_i_shift<T>);
  const P offset = x - (centre - bessel_i_shift<T>);
  if constexpr (Order == 0) {
    const auto [head, rest] = evaluate_piece<bessel_i0_pieces<T>>(column, offset);
    return fast_two_sum(head, rest);
  } else {
    const auto [head, rest] = evaluate_piece<bessel_i1_pieces<T>>(column, offset);
    return fast_two_sum(head, rest) * x;
  }
}

template <int Order, RealPacket P>
LOCKSTEP_INLINE Wide<P> asymptotic_bessel_i(const P& x) {
  using T = ValueOf<P>;
  if constexpr (Order == 0) {
    return series_over_root<bessel_i0_asymptotic<T>, bessel_i0_asymptotic_low<T>>(x);
  } else {
    return series_over_root<bessel_i1_asymptotic<T>, bessel_i1_asymptotic_low<T>>(x);
  }
}

/// For x that is not negative.
template <int Order, RealPacket P>
LOCKSTEP_INLINE Wide<P> scaled_bessel_i(const P& x) {
  Wide<P> result = tabulated_bessel_i<Order>(x);
  if (const auto large = x >= bessel_i_pieces_end<ValueOf<P>>; rarely(large)) {
    result = where(large, asymptotic_bessel_i<Order>(x), result);
  }
  return result;
}

template <int Order, RealPacket P>
LOCKSTEP_INLINE P bessel_i(const P& x) {
  using T = ValueOf<P>;
  // Both branches give the same bits: this one only adds the tests that large arguments need.
  if (rarely(x >= per_precision<T>(exp_normal_limit<float>, bessel_i_pieces_end<double>))) {
    const P limited = at_most(x, P(exp_saturation<T>));
    return times_exp(scaled_bessel_i<Order>(limited), limited);
  }
  const Scaled<P> power = exp_wide(x);
  return rounded_product(tabulated_bessel_i<Order>(x), power.significand) *
         power_of_two<P>(power.exponent);
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_i0(const P& x) {
  return bessel_i<0>(abs(x));
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_i1(const P& x) {
  return times_sign(bessel_i<1>(abs(x)), x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_i0e(const P& x) {
  return rounded(scaled_bessel_i<0>(abs(x)));
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_i1e(const P& x) {
  return times_sign(rounded(scaled_bessel_i<1>(abs(x))), x);
}

}  // namespace lockstep::detail::math
