// fmod, exactly.
//
// While a quotient fits the fraction, its rounding can only lift its integer part by one, and fma
// gives the remainder exactly. Larger quotients go by long division, with the divisor scaled by
// powers of two: at most 14 steps in float and 43 in double.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail::math {

template <Real T>
inline constexpr T largest_exact_quotient = std::int64_t{1} << fraction_bits<T>;

template <RealPacket P>
LOCKSTEP_INLINE P remainder_after(const P& quotient, const P& dividend, const P& divisor) {
  const P remainder = fma(-trunc(quotient), divisor, dividend);
  return where(remainder < 0, remainder + divisor, remainder);
}

/// The power of two at or below a finite x, or 0 where x is subnormal.
template <RealPacket P>
LOCKSTEP_INLINE P binade_of(const P& x) {
  return from_bits<P>(to_bits(x) & to_bits(P(infinity<ValueOf<P>>)));
}

/// For finite magnitudes and a divisor above zero.
template <RealPacket P>
LOCKSTEP_INLINE P long_division_remainder(const P& dividend, const P& divisor) {
  constexpr auto reach = largest_exact_quotient<ValueOf<P>>;
  const P normal = where(divisor < 1, divisor * reach, divisor);
  const P significand = normal / binade_of(normal);
  P remainder = dividend;
  while (any(remainder >= divisor)) {
    const P scaled = at_least(binade_of(remainder) * (2 / reach) * significand, divisor);
    remainder = remainder_after(remainder / scaled, remainder, scaled);
  }
  return remainder;
}

template <RealPacket P>
LOCKSTEP_INLINE P fmod(const P& x, const P& y) {
  using T = ValueOf<P>;
  const P dividend = abs(x);
  const P divisor = abs(y);
  const P quotient = dividend / divisor;
  P remainder = where(dividend < divisor, dividend, remainder_after(quotient, dividend, divisor));
  const auto long_way = quotient > largest_exact_quotient<T>;
  if (rarely(long_way)) {
    const auto valid = long_way & (dividend < infinity<T>)&(divisor > 0);
    remainder = where(
        valid, long_division_remainder(where(valid, dividend, P(0)), where(valid, divisor, P(1))),
        where(long_way, P(quiet_nan<T>), remainder));
  }
  return times_sign(remainder, x);
}

}  // namespace lockstep::detail::math
