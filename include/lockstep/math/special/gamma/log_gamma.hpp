// The logarithm of gamma for positive arguments, in two parts.
//
// Over eight octaves it is piecewise, with intervals centred on both zeros. Beyond them it is
// Stirling's series. Below 200 its absolute error is under 2^-55 in double, so that it can be
// exponentiated.
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/elementary/exponential/log_wide.hpp"
#include "lockstep/math/elementary/trigonometric/sin_cos_core.hpp"
#include "lockstep/math/octaves.hpp"
#include "lockstep/math/special/gamma/log_gamma_tables.hpp"
#include "lockstep/packet/side_path.hpp"

namespace lockstep::detail::math {

/// tgamma's absolute error needs a wide step for each low part; lgamma's relative error needs two.
template <Real T>
inline constexpr int log_gamma_lows = std::same_as<T, float> ? 2 : 3;

template <int WideSteps, RealPacket P>
LOCKSTEP_INLINE Wide<P> log_gamma_in_octaves(const P& x) {
  using T = ValueOf<P>;
  const auto [column, centre] = octave_interval(x);
  return wide_horner<log_gamma_pieces<T>, log_gamma_lows<T>, WideSteps>(x - centre, column);
}

/// lgamma(x) = (x - 1/2) (log x - 1) + stirling_constant + this.
template <RealPacket P>
LOCKSTEP_INLINE P stirling_tail(const P& x) {
  const P inverse = 1 / x;
  return fma(horner<stirling_series<ValueOf<P>>>(inverse * inverse), inverse,
             coefficient<stirling_constant<ValueOf<P>>, 1>);
}

/// Normalized, for x from octaves_start up to 2^52.
template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> wide_log_gamma(const P& x) {
  Wide<P> result = log_gamma_in_octaves<log_gamma_lows<double>>(x);
  const auto large = x >= octaves_end<double>;
  if (any(large)) {
    const Wide<P> logarithm = log_wide(x);
    const Wide<P> leading = Wide<P>{logarithm.high - 1, logarithm.low} * (x - 0.5);
    const Wide<P> sum = fast_two_sum<P>(leading.high, coefficient<stirling_constant<double>, 0>);
    result = where(large, Wide<P>{sum.high, sum.low + (leading.low + stirling_tail(x))}, result);
  }
  return normalized(result);
}

/// x sin(pi x) / pi, which is -1 / (gamma(x) gamma(-x)).
template <DoublePacket P>
LOCKSTEP_INLINE Wide<P> reflection_factor(const P& x) {
  return normalized(wide_sinpi(x) * (wide_constant<inverse_pi_parts, P>() * x));
}

}  // namespace lockstep::detail::math
