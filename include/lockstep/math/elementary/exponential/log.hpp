// The logarithms to the bases e, 2 and 10.
//
// Float log x needs no table: x = 2^k (1 + r) with |r| <= 1/3, and a polynomial of degree 10.
// The others take the unrounded sum of log_wide.hpp. A change of base multiplies it by a constant
// in two parts, so that the one rounding comes last and exact logarithms stay exact.
//
// Bound: 1 ULP. The largest errors, over all floats and sampled doubles:
//   float  0.94 at log(0x1.4574e2p-1)
//   double 0.55 at log(0x1.080000000160fp+0)
//   float  0.59 at log2(0x1.02c25p+0)
//   double 0.53 at log2(0x1.09ba0b26909acp+0)
//   float  0.58 at log10(0x1.048718p+0)
//   double 0.54 at log10(0x1.07edd380c61cp+0)
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/elementary/exponential/log_wide.hpp"

namespace lockstep::detail::math {

struct NaturalLog {
  template <RealPacket P>
  static LOCKSTEP_INLINE P of_bits(const typename P::Unsigned& bits) {
    if constexpr (FloatPacket<P>) {
      const Binade<P> x = split_binade<P>(bits, 2.0F / 3);
      const P offset = x.significand - 1;
      const P curve = horner<log_binade_series, 1>(offset);
      return fma(x.exponent, coefficient<ln2_parts<float>, 0>, fma(offset * offset, curve, offset));
    } else {
      return rounded(log_unrounded(reduce_log<P>(bits)));
    }
  }
};

template <const auto& log_of_e>
struct RebasedLog {
  template <RealPacket P>
  static LOCKSTEP_INLINE P of_bits(const typename P::Unsigned& bits) {
    const Wide<P> natural = log_unrounded<DoublePacket<P>>(reduce_log<P>(bits));
    const Wide<P> factor = wide_constant<log_of_e, P>();
    return fma(natural.high, factor.high, fma(natural.low, factor.high, natural.high * factor.low));
  }
};

/// `finite_log` where x is positive and finite, and elsewhere what any logarithm of x is.
template <RealPacket P>
LOCKSTEP_INLINE P with_log_limits(const P& x, const P& finite_log) {
  using T = ValueOf<P>;
  const P positive = where(x < infinity<T>, finite_log, x);
  return where(x > 0, positive, where(x == 0, P(-infinity<T>), P(quiet_nan<T>)));
}

template <class Log, RealPacket P>
LOCKSTEP_INLINE P log_anywhere(const P& x) {
  if (rarely(is_not_positive_normal(x))) {
    return with_log_limits(x, Log::template of_bits<P>(normalized_bits(x)));
  }
  return Log::template of_bits<P>(to_bits(x));
}

template <RealPacket P>
LOCKSTEP_INLINE P log(const P& x) {
  return log_anywhere<NaturalLog>(x);
}

template <RealPacket P>
LOCKSTEP_INLINE P log2(const P& x) {
  return log_anywhere<RebasedLog<log2_e_parts<ValueOf<P>>>>(x);
}

template <RealPacket P>
LOCKSTEP_INLINE P log10(const P& x) {
  return log_anywhere<RebasedLog<log10_e_parts<ValueOf<P>>>>(x);
}

}  // namespace lockstep::detail::math
