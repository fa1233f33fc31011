// e^x, 2^x and 10^x.
//
// Reduction: x = k ln 2 + r with |r| <= ln 2 / 2, or x = k + r for 2^x.
// Approximation: one polynomial of degree 6 (float) or 11 (double) and no table. Only the rounding
// of r and the last two steps of Horner's rule matter: they add up to less than 0.95 ULP.
// 10^x is e^(x ln 10) with the product in two parts, which leaves exact powers of ten exact.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.90 at exp(-0x1.765026p+2)
//   double 0.87 at exp(0x1.8429946e1b5f8p+3)
//   float  0.88 at exp2(-0x1.f9fc6ap+6)
//   double 0.80 at exp2(0x1.d80000000019ep+4)
//   float  0.76 at exp10(-0x1.2fc63cp+5)
//   double 0.75 at exp10(-0x1.33b9e6f3a8cdap+8)
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"

namespace lockstep::detail::math {

/// The series at `reduced`, times 2^exponent. With `Anywhere` the result need not be normal.
template <const auto& series, bool Anywhere, RealPacket P>
LOCKSTEP_INLINE P scaled_series(const P& reduced, const ShiftedInteger<P>& exponent) {
  const P significand = horner<series>(reduced);
  if constexpr (Anywhere) {
    return scale(significand, exponent.integer());
  } else {
    return from_bits<P>(plus_upper(to_bits(significand), exponent.exponent_field()));
  }
}

template <bool Anywhere, RealPacket P>
LOCKSTEP_INLINE P exp_by_series(const P& x) {
  using T = ValueOf<P>;
  const auto exponent = nearest_integer(x, operand<log2_e_parts<T>, 0>());
  const P exact = fma(exponent.real(), -operand<ln2_parts<T>, 0>(), x);
  const P reduced = fma(exponent.real(), -operand<ln2_parts<T>, 1>(), exact);
  return scaled_series<exp_series<T>, Anywhere>(reduced, exponent);
}

template <RealPacket P>
LOCKSTEP_INLINE P exp(const P& x) {
  using T = ValueOf<P>;
  if (rarely(!(abs(x) < exp_normal_limit<T>))) {
    return exp_by_series<true>(within(x, exp_saturation<T>));
  }
  return exp_by_series<false>(x);
}

template <bool Anywhere, RealPacket P>
LOCKSTEP_INLINE P exp2_by_series(const P& x) {
  const ShiftedInteger<P> exponent{x + integer_shifter<ValueOf<P>>};
  return scaled_series<exp2_series<ValueOf<P>>, Anywhere>(x - exponent.real(), exponent);
}

template <RealPacket P>
LOCKSTEP_INLINE P exp2(const P& x) {
  constexpr int bias = exponent_bias<ValueOf<P>>;
  if (rarely(!(abs(x) < bias - 2))) {
    return exp2_by_series<true>(within(x, 2 * bias));
  }
  return exp2_by_series<false>(x);
}

template <RealPacket P>
LOCKSTEP_INLINE P exp10(const P& x) {
  return exp_rounded(wide_constant<ln10_parts<ValueOf<P>>, P>() * x);
}

}  // namespace lockstep::detail::math
