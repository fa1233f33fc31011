// The gamma function.
//
// It is the exponential of its logarithm, which is kept in two parts (log_gamma.hpp) because its
// absolute error becomes the relative error of the result. About 0 it is 1 / x plus a series. Other
// negative arguments reflect, in double for both precisions, and the power of two is applied last
// so that nothing overflows on the way. Factorials that fit the type are exact.
//
// Within 1 ULP in float and 2 in double. The worst found, among all floats and sampled doubles:
//   0.63 at 0x1.df7726p-3f, 0.75 at -0x1.554e8a4faf5fp+7
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/pole.hpp"
#include "lockstep/math/special/gamma/log_gamma.hpp"
#include "lockstep/math/special/gamma/tgamma_tables.hpp"

namespace lockstep::detail::math {

/// Beyond this magnitude every result overflows or underflows.
inline constexpr double tgamma_saturation = 200;

/// For magnitudes from octaves_start up.
template <DoublePacket P>
LOCKSTEP_INLINE P tgamma_away_from_zero(const P& x) {
  const auto negative = x < 0;
  const Wide<P> logarithm = wide_log_gamma(at_most(abs(x), P(tgamma_saturation)));
  Scaled<P> power = exp_wide(where(negative, -logarithm, logarithm));
  if (any(negative)) {
    const Wide<P> reflected = -power.significand / reflection_factor(x);
    power.significand = where(negative, reflected, power.significand);
  }
  const P result = scale(rounded(power.significand), power.exponent);
  return where(negative & (x == rint(x)), P(quiet_nan<double>), result);
}

/// The end of the usual path: a float's power of two must stay normal.
template <Real T>
inline constexpr T tgamma_octaves_end = per_precision<T>(34.5f, octaves_end<double>);

template <RealPacket P>
LOCKSTEP_INLINE P tgamma_outside_octaves(const P& x) {
  using T = ValueOf<P>;
  P result = x;
  if (const auto small = abs(x) < octaves_start<T>; any(small)) {
    result = where(small, rounded(reciprocal_plus(x, horner<tgamma_series<T>>(x))), result);
  }
  if (const auto other = (x <= -octaves_start<T>) | (x >= tgamma_octaves_end<T>); any(other)) {
    result = where(other, convert<T>(tgamma_away_from_zero(convert<double>(x))), result);
  }
  return result;
}

template <RealPacket P>
LOCKSTEP_INLINE P tgamma(const P& x) {
  using T = ValueOf<P>;
  const auto tabulated = in_positive_range(x, octaves_start<T>, tgamma_octaves_end<T>);
  const Scaled<P> power = exp_wide(log_gamma_in_octaves<log_gamma_lows<T>>(x));
  const P usual = power.significand.high * power_of_two<P>(power.exponent);
  return side_path<tgamma_outside_octaves<SideLanes<P>>>(!tabulated, usual, x);
}

}  // namespace lockstep::detail::math
