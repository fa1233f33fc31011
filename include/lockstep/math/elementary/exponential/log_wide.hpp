// log x beyond working precision, for other functions to build on.
//
// Reduction: x = 2^k m with m within about [3/4, 3/2). One of 32 (float) or 16 (double) intervals
// gives c near 1 / m, with so few bits that r = m c - 1 is exact. Around 1, c is 1.
// Approximation: log x = k ln 2 - log c + log(1 + r), with a polynomial for the last term.
// The high parts of ln 2 and log c lie on one grid, so that their sum is exact as well.
#pragma once

#include "lockstep/math/elementary/exponential/log_tables.hpp"
#include "lockstep/math/elementary/exponential/scale.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

/// x = 2^exponent * significand.
template <RealPacket P>
struct Binade {
  P exponent;
  P significand;
  /// The significand's distance in bits from the start of its range, with others set above.
  typename P::Unsigned position;
};

/// Splits the real with these bits, so that the significand lies in [start, 2 start). A double
/// start has at most 20 fraction bits.
template <RealPacket P>
LOCKSTEP_INLINE Binade<P> split_binade(const typename P::Unsigned& bits, ValueOf<P> start) {
  using T = ValueOf<P>;
  constexpr ValueOf<typename P::Unsigned> one = 1;
  // Half the range is added to keep the exponent positive: AVX2 has no signed 64-bit shift.
  constexpr auto half_range = one << (bit_count<T> - 1);
  constexpr T zero = integer_shifter<T> + static_cast<T>(half_range >> fraction_bits<T>);
  const auto position = plus_upper(bits, half_range - to_bits(P(start)));
  const auto shifted = (position >> fraction_bits<T>) | to_bits(P(integer_shifter<T>));
  const auto fraction = position & ((one << fraction_bits<T>)-1);
  return {from_bits<P>(shifted) - zero, from_bits<P>(plus_upper(fraction, to_bits(P(start)))),
          position};
}

/// The bits that a positive x would have if the exponent field could go below 1.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Unsigned normalized_bits(const P& x) {
  using T = ValueOf<P>;
  constexpr ValueOf<typename P::Unsigned> places = fraction_bits<T>;
  const auto lifted = to_bits(x * static_cast<T>(1ULL << places)) - (places << places);
  return where(x < smallest_normal<T>, lifted, to_bits(x));
}

/// The lanes that are not positive, normal and finite.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask is_not_positive_normal(const P& x) {
  return !in_positive_range(x, smallest_normal<ValueOf<P>>, infinity<ValueOf<P>>);
}

/// log x = base + log(1 + offset), where offset = x * reciprocal / 2^k - 1.
template <RealPacket P>
struct LogReduction {
  Wide<P> base;
  P offset;
  P reciprocal;
};

template <RealPacket P>
LOCKSTEP_INLINE LogReduction<P> reduce_log(const typename P::Unsigned& bits) {
  using T = ValueOf<P>;
  constexpr int interval_bits = FloatPacket<P> ? 5 : 4;
  static_assert(TypeOf<log_intervals<T>>::width == 1 << interval_bits);
  const Binade<P> x = split_binade<P>(bits, log_first_edge<T>);
  const auto interval = x.position >> (fraction_bits<T> - interval_bits);
  const P reciprocal = lookup<log_intervals<T>>(0, interval);
  const P high = lookup<log_intervals<T>>(1, interval);
  const P low = lookup<log_intervals<T>>(2, interval);
  return {{fma(x.exponent, operand<ln2_coarse_parts<T>, 0>(), high),
           fma(x.exponent, operand<ln2_coarse_parts<T>, 1>(), low)},
          fma(x.significand, reciprocal, -1),
          reciprocal};
}

/// The logarithm to about 4 bits past working precision. The low part reaches 2^-5 of the high.
/// `Interleaved` sums the odd and the even terms apart, for a caller with more steps to wait for.
template <bool Interleaved = false, RealPacket P>
LOCKSTEP_INLINE Wide<P> log_unrounded(const LogReduction<P>& x) {
  using T = ValueOf<P>;
  const Wide<P> sum = fast_two_sum(x.base.high, x.offset);
  const P square = x.offset * x.offset;
  const P curve = Interleaved ? fma(horner<log_series<T>, 2, 2>(square), x.offset,
                                    horner<log_series<T>, 1, 2>(square))
                              : horner<log_series<T>, 1>(x.offset);
  return {sum.high, fma(square, curve, sum.low + x.base.low)};
}

/// The logarithm with a relative error below 2^-34 (float) or 2^-67 (double), normalized.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> log_wide(const LogReduction<P>& x) {
  using T = ValueOf<P>;
  // The factor of r^2 is -1/2 + r / 3 + ..., and its first two terms are carried exactly.
  constexpr T third = coefficient<log_wide_series<T>, 2>;
  const P& offset = x.offset;
  const P rest =
      fma(offset, horner<log_wide_series<T>, 3>(offset), coefficient<log_wide_series_low<T>, 2>);
  const P factor = fma(offset, third, -0.5);
  const P factor_low = fma(offset, rest, fma(offset, third, -0.5 - factor));
  const Wide<P> square = two_product(offset, offset);

  const Wide<P> linear = fast_two_sum(x.base.high, offset);
  const P high = fma(square.high, factor, linear.high);
  const P lost = fma(square.high, factor, linear.high - high) + fma(square.low, factor, linear.low);
  return fast_two_sum(high, fma(square.high, factor_low, lost + x.base.low));
}

/// For x positive, normal and finite. Other lanes get a finite value of no meaning.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> log_wide(const P& x) {
  return log_wide(reduce_log<P>(to_bits(x)));
}

/// The same, for subnormal x too.
template <RealPacket P>
LOCKSTEP_INLINE Wide<P> log_wide_subnormal(const P& x) {
  return log_wide(reduce_log<P>(normalized_bits(x)));
}

}  // namespace lockstep::detail::math
