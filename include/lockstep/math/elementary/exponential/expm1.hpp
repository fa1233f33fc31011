// e^x - 1.
//
// Reduction: x = k ln 2 + r, so that e^x - 1 = (2^k - 1) + 2^k (e^r - 1).
// Approximation: a polynomial of degree 7 (float) or 12 (double) for e^r - 1. The two terms cancel
// in part for k = 1 and k = -1, so r + r^2 / 2 and the sum of the terms keep their rounding errors.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.57 at expm1(0x1.793d14p-2)
//   double 0.59 at expm1(0x1.2e39ccfe91234p+5)
#pragma once

#include "lockstep/math/elementary/exponential/exp.hpp"

namespace lockstep::detail::math {

/// x = exponent * ln 2 + remainder. The high part of the remainder is exact.
template <RealPacket P>
struct Ln2Reduction {
  ShiftedInteger<P> exponent;
  Wide<P> remainder;
};

template <RealPacket P>
LOCKSTEP_INLINE Ln2Reduction<P> reduce_by_ln2(const P& x) {
  using T = ValueOf<P>;
  const auto exponent = nearest_integer(x, coefficient<log2_e_parts<T>, 0>);
  const Wide<P> step = -wide_constant<ln2_parts<T>, P>();
  return {exponent, {fma(exponent.real(), step.high, x), exponent.real() * step.low}};
}

/// e^x = power * (1 + growth), where power is 2^k.
template <RealPacket P>
struct PowerAndGrowth {
  P power;
  Wide<P> growth;

  /// power * growth + addend, unnormalized. The addend is power - 1 or power + 1.
  LOCKSTEP_INLINE Wide<P> plus(const P& addend) const {
    const Wide<P> sum = fma_with_error(power, growth.high, addend);
    return {sum.high, fma(power, growth.low, sum.low)};
  }
};

/// For |x| below exp_normal_limit.
template <RealPacket P>
LOCKSTEP_INLINE PowerAndGrowth<P> exp_as_growth(const P& x) {
  const auto [exponent, remainder] = reduce_by_ln2(x);
  const P& reduced = remainder.high;
  const Wide<P> quadratic = fma_with_error(reduced * 0.5, reduced, reduced);
  const P cube = reduced * reduced * reduced;
  const P rest = fma(cube, horner<expm1_series<ValueOf<P>>, 2>(reduced), quadratic.low);
  const P shift = fma(remainder.low, quadratic.high, remainder.low);
  return {from_bits<P>(to_bits(P(1)) + exponent.exponent_field()), {quadratic.high, rest + shift}};
}

template <RealPacket P>
LOCKSTEP_INLINE P expm1_in_range(const P& x) {
  const PowerAndGrowth<P> exponential = exp_as_growth(x);
  const Wide<P> lead = two_sum(exponential.power, P(-1));
  const Wide<P> sum = exponential.plus(lead.high);
  return where(x == 0, x, sum.high + (sum.low + lead.low));
}

template <RealPacket P>
LOCKSTEP_INLINE P expm1(const P& x) {
  // Past this, the result rounds as -1 or e^x does.
  constexpr ValueOf<P> limit = 40;
  if (rarely(abs(x) > limit)) {
    return where(x > limit, exp_rounded(Wide<P>{x, 0}), expm1_in_range(within(x, limit)));
  }
  return expm1_in_range(x);
}

}  // namespace lockstep::detail::math
