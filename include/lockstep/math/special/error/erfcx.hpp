// The scaled complementary error function, e^(x^2) erfc(x).
//
// From 0 to 27.5: a polynomial of degree 5 (float) or 14 (double) on intervals that widen with x,
// whose constant term is in two parts. Past that: a series in 1 / x^2 over x, where the remainder
// of the division keeps the quotient's rounding out of the result.
//
// For x < 0: 2 e^(x^2) - erfcx(-x). Half of that can cancel, so the square, the exponential and the
// difference are in two parts.
//
// Bound: 1 ULP (float), 2 ULP (double). Worst of all floats and of sampled doubles:
//   0.74 at 0x1.1f7dfep-3 (float), 0.81 at 0x1.ffffffffffff9p-3 (double)
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/piecewise.hpp"
#include "lockstep/math/special/error/erfcx_tables.hpp"
#include "lockstep/packet/side_path.hpp"

namespace lockstep::detail::math {

/// erfcx(-size) from erfcx(size).
template <RealPacket P>
LOCKSTEP_INLINE P erfcx_reflected(const P& size, const HeadAndRest<P>& mirror) {
  using T = ValueOf<P>;
  // The result has overflowed by here.
  const P bounded = at_most(size, per_precision<T>(9.5F, 26.75));
  const auto [significand, exponent] = exp_wide(two_product(bounded, bounded));
  // Everything is 2^-64 of its size until the last product, which alone can overflow.
  const P power = power_of_two<P>(exponent + (1 - 64));
  const P growth = significand.high * power;
  const auto [high, lost] = fma_with_error(mirror.head, P(-0x1p-64), growth);
  return (high + fma(mirror.rest, -0x1p-64, fma(significand.low, power, lost))) * 0x1p64;
}

template <RealPacket P>
LOCKSTEP_INLINE P erfcx_asymptotic(const P& x) {
  using T = ValueOf<P>;
  constexpr T leading = coefficient<erfcx_far<T>, 0>;
  const P reciprocal = 1 / x;
  const P square = reciprocal * reciprocal;
  const P others = fma(square, horner<erfcx_far<T>, 1>(square), coefficient<erfcx_far_low<T>, 0>);
  const P quotient = leading * reciprocal;
  const P remainder = fma(-quotient, x, leading) + others;
  return where(x < infinity<T>, fma(remainder, reciprocal, quotient), P(0));
}

template <RealPacket P>
LOCKSTEP_INLINE P erfcx(const P& x) {
  using T = ValueOf<P>;
  const P size = at_most(abs(x), erfcx_end<T>);
  const HeadAndRest<P> positive = evaluate_widening<erfcx_table<T>>(size, erfcx_shift<T>);
  P result = positive.head + positive.rest;
  if (any(x < 0)) {
    result = where(x < 0, erfcx_reflected(size, positive), result);
  }
  return side_path<erfcx_asymptotic<SideLanes<P>>>(x > erfcx_end<T>, result, x);
}

}  // namespace lockstep::detail::math
