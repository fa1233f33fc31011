// e^x beyond working precision and beyond the range of exponents, for other functions to build on.
//
// Reduction: x = (k + j / N) ln 2 + r, with N = 32 for float and 16 for double. The first step,
// with the high part of ln 2, is exact.
// Approximation: 2^(j / N) from a table, times a polynomial in r of degree 3 or 7.
// The relative error is below 2^-28.5 for float and 2^-57 for double, mostly the rounding of r and
// of e^r - 1. e^0 is exactly 1.
#pragma once

#include "lockstep/math/elementary/exponential/exp_tables.hpp"
#include "lockstep/math/elementary/exponential/scale.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

/// significand * 2^exponent.
template <RealPacket P>
struct Scaled {
  Wide<P> significand;
  typename P::Signed exponent;
};

/// One of the generated constants in two parts.
template <const auto& parts, RealPacket P>
LOCKSTEP_INLINE Wide<P> wide_constant() {
  return {coefficient<parts, 0>, coefficient<parts, 1>};
}

/// e^x is finite and normal for |x| below this, with a binade to spare.
template <Real T>
inline constexpr T exp_normal_limit = per_precision<T>(86, 707);

/// e^x is zero or infinite well before |x| reaches this.
template <Real T>
inline constexpr T exp_saturation = per_precision<T>(128, 1024);

/// The table of 2^(j / N) is indexed by this many bits.
template <Real T>
inline constexpr int exp_step_bits = std::same_as<T, float> ? 5 : 4;
template <Real T>
inline constexpr int exp_step_count = 1 << exp_step_bits<T>;

/// The significand is normalized and lies in (0.97, 2). The caller keeps |x.high| below 2^10
/// (float) or 2^30 (double) and |x.low| below 2^-13. A NaN gives a NaN significand and any
/// exponent.
template <RealPacket P>
LOCKSTEP_INLINE Scaled<P> exp_wide(const Wide<P>& x) {
  using T = ValueOf<P>;
  constexpr int step_count = exp_step_count<T>;
  static_assert(step_count == TypeOf<exp_steps<T>>::width);
  const auto steps = nearest_integer(x.high, coefficient<log2_e_parts<T>, 0> * step_count);
  const P count = steps.real();
  const P reduced = fma(count, -coefficient<ln2_parts<T>, 0> / step_count, x.high) +
                    fma(count, -coefficient<ln2_parts<T>, 1> / step_count, x.low);

  const P power = lookup<exp_steps<T>>(0, steps.low_bits());
  const P power_error = lookup<exp_steps<T>>(1, steps.low_bits());
  const P curve = horner<exp_step_series<T>, 2>(reduced);
  const P growth = reduced + fma(reduced * reduced, curve, power_error);
  const P high = fma(power, growth, power);
  return {{high, fma(power, growth, power - high)}, steps.integer(exp_step_bits<T>)};
}

template <RealPacket P>
LOCKSTEP_INLINE Scaled<P> exp_wide(const P& x) {
  return exp_wide(Wide<P>{x, 0});
}

/// e^x for any x.high, in working precision. x.low is ignored where the result is out of range.
template <RealPacket P>
LOCKSTEP_INLINE P exp_rounded(const Wide<P>& x) {
  using T = ValueOf<P>;
  if (rarely(!(abs(x.high) < exp_normal_limit<T>))) {
    const P low = where(abs(x.high) < exp_saturation<T>, x.low, P(0));
    const Scaled<P> result = exp_wide(Wide<P>{within(x.high, exp_saturation<T>), low});
    return scale(result.significand.high, result.exponent);
  }
  const Scaled<P> result = exp_wide(x);
  return result.significand.high * power_of_two<P>(result.exponent);
}

}  // namespace lockstep::detail::math
