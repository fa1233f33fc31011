// The modified Bessel functions K0 and K1, and the same times exp(x).
//
// From 1/4 to 64 or so the scaled functions are piecewise, and beyond that asymptotic. Below, the
// unscaled ones are series with a term in log x. Each is in two parts, as is the exponential that
// turns it into the other, so the product rounds once.
//
// Within 1 ULP in float and 2 in double. The worst found, among all floats and sampled doubles:
//   k0   0.77 at 0x1.9ea9cep-3f, 0.73 at 0x1.60bdb68a77f13p+9
//   k1   0.77 at 0x1.55f0f2p+6f, 0.83 at 0x1.ed8dac6dc628p-3
//   k0e  0.66 at 0x1.aadea8p-3f, 0.60 at 0x1.37fffcb468c4dp+5
//   k1e  0.60 at 0x1.a140ecp-3f, 0.85 at 0x1.3fffff4744951p-2
#pragma once

#include "lockstep/math/elementary/exponential/exp_product.hpp"
#include "lockstep/math/elementary/exponential/log_wide.hpp"
#include "lockstep/math/octaves.hpp"
#include "lockstep/math/pole.hpp"
#include "lockstep/math/special/modified_bessel/scaling.hpp"
#include "lockstep/math/special/modified_bessel/second_kind_tables.hpp"
#include "lockstep/packet/side_path.hpp"

namespace lockstep::detail::math {

template <>
inline constexpr int piecewise::first_paired_degree<bessel_k0_pieces<double>> = 10;
template <>
inline constexpr int piecewise::first_paired_degree<bessel_k1_pieces<double>> = 10;

/// exp(x) K(x), for x from octaves_start up to octaves_end.
template <int Order, RealPacket P, class T = ValueOf<P>>
LOCKSTEP_INLINE HeadAndRest<P> tabulated_bessel_k(const P& x) {
  const auto [column, centre] = octave_interval(x);
  if constexpr (Order == 0) {
    return evaluate_piece<bessel_k0_pieces<T>>(column, x - centre);
  } else {
    return evaluate_piece<bessel_k1_pieces<T>>(column, x - centre);
  }
}

/// exp(x) K(x), for x from octaves_end up.
template <int Order, RealPacket P, class T = ValueOf<P>>
LOCKSTEP_INLINE Wide<P> asymptotic_bessel_k(const P& x) {
  if constexpr (Order == 0) {
    return series_over_root<bessel_k0_asymptotic<T>, bessel_k0_asymptotic_low<T>>(x);
  } else {
    return series_over_root<bessel_k1_asymptotic<T>, bessel_k1_asymptotic_low<T>>(x);
  }
}

/// K(x), for positive x below octaves_start.
template <int Order, RealPacket P>
LOCKSTEP_INLINE Wide<P> bessel_k_series(const P& x) {
  using T = ValueOf<P>;
  const Wide<P> logarithm = log_wide_subnormal(x);
  const P square = x * x;
  if constexpr (Order == 0) {
    const P factor = square * horner<bessel_k0_log_series<T>>(square);
    const P rest = fma(factor, logarithm.high, horner<bessel_k0_series<T>>(square));
    return fast_two_sum(-logarithm.high, rest - logarithm.low);
  } else {
    const P factor = horner<bessel_k1_log_series<T>>(square);
    return reciprocal_plus(x, x * fma(factor, logarithm.high, horner<bessel_k1_series<T>>(square)));
  }
}

/// For any x below octaves_start.
template <int Order, bool WithScaling, RealPacket P>
LOCKSTEP_INLINE P bessel_k_near_zero(const P& x) {
  using T = ValueOf<P>;
  const Wide<P> value = bessel_k_series<Order>(x);
  const P result = WithScaling ? times_exp(value, at_least(x, P(0))) : rounded(value);
  const auto infinite = (x == 0) | (value.high == infinity<T>);
  return where(x < 0, P(quiet_nan<T>), where(infinite, P(infinity<T>), result));
}

template <int Order, bool WithScaling, RealPacket P>
LOCKSTEP_INLINE P bessel_k_outside_octaves(const P& x) {
  using T = ValueOf<P>;
  P result = x;
  if (const auto small = x < octaves_start<T>; any(small)) {
    result = where(small, bessel_k_near_zero<Order, WithScaling>(x), result);
  }
  if (const auto large = x >= octaves_end<T>; any(large)) {
    const P limited = at_most(abs(x), P(WithScaling ? infinity<T> : exp_saturation<T>));
    const Wide<P> scaled = asymptotic_bessel_k<Order>(limited);
    result = where(large, WithScaling ? rounded(scaled) : times_exp(scaled, -limited), result);
  }
  return result;
}

template <int Order, bool WithScaling, RealPacket P>
LOCKSTEP_INLINE P bessel_k(const P& x) {
  using T = ValueOf<P>;
  const auto tabulated = in_positive_range(x, octaves_start<T>, octaves_end<T>);
  const HeadAndRest<P> scaled = tabulated_bessel_k<Order>(x);
  const P usual = WithScaling ? scaled.head + scaled.rest : times_moderate_exp(scaled, -x);
  return side_path<bessel_k_outside_octaves<Order, WithScaling, SideLanes<P>>>(!tabulated, usual,
                                                                               x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_k0(const P& x) {
  return bessel_k<0, false>(x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_k1(const P& x) {
  return bessel_k<1, false>(x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_k0e(const P& x) {
  return bessel_k<0, true>(x);
}

template <RealPacket P>
LOCKSTEP_INLINE P cyl_bessel_k1e(const P& x) {
  return bessel_k<1, true>(x);
}

}  // namespace lockstep::detail::math
