// digamma beside its negative zeros, in three doubles.
//
// Every negative unit interval holds a zero, far too many to tabulate. Some double in each octave
// is likely to bring the two terms of the reflection formula within 2^-53 of each other, so both
// are summed to about 2^-125.
#pragma once

#include "lockstep/math/special/gamma/digamma_zeros_tables.hpp"
#include "lockstep/math/triple.hpp"

namespace lockstep::detail::math {

/// For x above 1: log x = n log 2 + 2 atanh((x - 2^n) / (x + 2^n)), with the nearest such power.
template <DoublePacket P>
LOCKSTEP_INLINE Triple<P> triple_log(const Wide<P>& x) {
  const auto biased = to_bits(x.high * 0x1.6a09e667f3bcdp0) >> fraction_bits<double>;
  const Triple<P> power = to_triple(from_bits<P>(biased << fraction_bits<double>));
  const P exponent = from_bits<P>(biased | to_bits(P(0x1p52))) - (0x1p52 + exponent_bias<double>);
  const Triple<P> difference = to_triple(two_sum(x.high - power.high, x.low));
  const Triple<P> ratio = difference / (to_triple(x) + power);
  return ratio * triple_horner<triple_atanh_series>(ratio * ratio) +
         triple_at<triple_ln2, P>(0) * to_triple(exponent);
}

/// digamma(1 + x) for positive x. The recurrence carries x up to the asymptotic series, and its
/// reciprocals add up as one fraction.
template <DoublePacket P>
LOCKSTEP_INLINE Triple<P> triple_digamma_of_successor(const P& x) {
  Triple<P> numerator{0, 0, 0};
  Triple<P> denominator{1, 0, 0};
  P steps = 0;
  for (auto below = x < digamma_asymptotic_start; any(below);
       below = x + steps < digamma_asymptotic_start) {
    steps = where(below, steps + 1, steps);
    const Triple<P> next = to_triple(two_sum(x, steps));
    numerator = where(below, numerator * next + denominator, numerator);
    denominator = where(below, denominator * next, denominator);
  }
  const Wide<P> midpoint = two_sum(x, steps + 0.5);
  const Triple<P> inverse_square = Triple<P>{1, 0, 0} / (to_triple(midpoint) * to_triple(midpoint));
  const Triple<P> series = inverse_square * triple_horner<triple_digamma_series>(inverse_square);
  return triple_log(midpoint) + series - numerator / denominator;
}

/// pi cot(pi x), where x is within 1/2 of 0 and is not 0.
template <DoublePacket P>
LOCKSTEP_INLINE Triple<P> triple_pi_cotpi(const P& x) {
  const Triple<P> square = to_triple(two_product(x, x));
  return triple_horner<triple_cospi_series>(square) /
         (triple_horner<triple_sincpi_series>(square) * to_triple(x));
}

template <DoublePacket P>
LOCKSTEP_INLINE P digamma_beside_negative_zero(const P& x) {
  return rounded(triple_digamma_of_successor(-x) - triple_pi_cotpi(x - rint(x)));
}

}  // namespace lockstep::detail::math
