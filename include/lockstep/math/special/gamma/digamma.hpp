// The logarithmic derivative of gamma.
//
// From 1/4 to 64 or so it is piecewise, with an interval centred on the positive zero. Above that
// it is log x plus an asymptotic series, and about 0 a series less 1 / x. Other negative arguments
// reflect, in double for both precisions and in two parts; where that cancels, doubles take three
// (digamma_zeros.hpp). Negative integers give NaN, since the two sides of a pole differ in sign.
//
// Within 1 ULP in float and 2 in double. The worst found, among all floats and sampled doubles:
//   0.90 at -0x1.de2db6p-3f, 0.78 at -0x1.bfbeb4667191p-3
#pragma once

#include "lockstep/math/elementary/exponential/log_wide.hpp"
#include "lockstep/math/octaves.hpp"
#include "lockstep/math/pole.hpp"
#include "lockstep/math/special/gamma/digamma_tables.hpp"
#include "lockstep/math/special/gamma/digamma_zeros.hpp"
#include "lockstep/packet/side_path.hpp"

namespace lockstep::detail::math {

/// Reflection has an absolute error of about 2^-57, which is too much for a double below this.
inline constexpr double digamma_cancellation_limit = 0x1p-4;

/// Reflection in double needs a third wide step.
template <int WideSteps, RealPacket P>
LOCKSTEP_INLINE Wide<P> digamma_in_octaves(const P& x) {
  using T = ValueOf<P>;
  const auto [column, centre] = octave_interval(x);
  const P origin = where(centre == 1.5, P(digamma_positive_zero<T>), centre);
  return wide_horner<digamma_pieces<T>, FloatPacket<P> ? 2 : 3, WideSteps>(x - origin, column);
}

/// For a finite x from octaves_end up.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> digamma_of_large(const P& x) {
  const Wide<P> logarithm = log_wide(x);
  const P inverse = 1 / x;
  const P series = horner<digamma_asymptotic_series<ValueOf<P>>>(inverse * inverse);
  return {logarithm.high, fma(fma(series, inverse, -0.5), inverse, logarithm.low)};
}

/// For x from octaves_start up, and finite.
template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> wide_digamma(const P& x) {
  Wide<P> result = digamma_in_octaves<3>(x);
  if (const auto large = x >= octaves_end<double>; any(large)) {
    result = where(large, digamma_of_large(x), result);
  }
  return result;
}

/// pi cot(pi x), where x is within 1/2 of 0 and is not 0.
template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> wide_pi_cotpi(const P& x) {
  // The last bits of this sum count sixteenths.
  const P shifted = abs(x) + 0x1p48;
  const Wide<P> smooth =
      wide_horner<cotangent_pieces, 2>(abs(x) - (shifted - 0x1p48), to_bits(shifted));
  return reciprocal_plus(x, times_sign(smooth.low, x)) + times_sign(smooth.high, x);
}

/// digamma(x) = digamma(-x) - 1 / x - pi cot(pi x), to the precision that T needs.
template <Real T, DoublePacket P>
LOCKSTEP_INLINE P digamma_by_reflection(const P& x) {
  const P fraction = x - rint(x);
  P result = rounded(wide_digamma(-x) - reciprocal_plus(x, P(0)) - wide_pi_cotpi(fraction));
  result = where(abs(fraction) > 0, result, P(quiet_nan<double>));
  if constexpr (std::same_as<T, double>) {
    if (const auto cancels = abs(result) < digamma_cancellation_limit; any(cancels)) {
      const P refined = digamma_beside_negative_zero(where(cancels, x, P(-100.25)));
      result = where(cancels, refined, result);
    }
  }
  return result;
}

template <RealPacket P>
LOCKSTEP_INLINE P digamma_outside_octaves(const P& x) {
  using T = ValueOf<P>;
  P result = x;
  if (const auto large = in_positive_range(x, octaves_end<T>, infinity<T>); any(large)) {
    result = where(large, rounded(digamma_of_large(x)), result);
  }
  if (const auto small = abs(x) < octaves_start<T>; any(small)) {
    result = where(small, rounded(reciprocal_plus(-x, horner<digamma_series<T>>(x))), result);
  }
  if (const auto negative = x <= -octaves_start<T>; any(negative)) {
    const auto wide_x = convert<double>(where(negative, x, P(-1)));
    result = where(negative, convert<T>(digamma_by_reflection<T>(wide_x)), result);
  }
  return result;
}

template <RealPacket P>
LOCKSTEP_INLINE P digamma(const P& x) {
  using T = ValueOf<P>;
  const auto tabulated = in_positive_range(x, octaves_start<T>, octaves_end<T>);
  const P usual = rounded(digamma_in_octaves<2>(x));
  return side_path<digamma_outside_octaves<SideLanes<P>>>(!tabulated, usual, x);
}

}  // namespace lockstep::detail::math
