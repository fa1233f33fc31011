// Moves between reals, integers and powers of two, without a conversion instruction.
#pragma once

#include "lockstep/packet/upper_word.hpp"

namespace lockstep::detail::math {

/// From here the reals are the integers, far enough in both directions.
template <Real T>
inline constexpr T integer_shifter = static_cast<T>(3ULL << (fraction_bits<T> - 1));

/// An integer below 2^22 (float) or 2^51 (double) in magnitude, held as its sum with the shifter.
template <RealPacket P>
struct ShiftedInteger {
  P sum;

  LOCKSTEP_INLINE P real() const { return sum - integer_shifter<ValueOf<P>>; }

  /// The integer in the low bits, with others set above.
  LOCKSTEP_INLINE typename P::Unsigned low_bits() const { return to_bits(sum); }

  /// The integer over 2^places, rounded down.
  LOCKSTEP_INLINE typename P::Signed integer(int places = 0) const {
    const auto zero = to_bits(P(integer_shifter<ValueOf<P>>));
    return ((low_bits() >> places) - (zero >> places)).template as<ValueOf<typename P::Signed>>();
  }

  /// What multiplies a real by 2^integer when added to its bits, if both reals are normal.
  LOCKSTEP_INLINE typename P::Unsigned exponent_field() const {
    return low_bits() << fraction_bits<ValueOf<P>>;
  }
};

/// The integer nearest x * factor.
template <RealPacket P>
LOCKSTEP_INLINE ShiftedInteger<P> nearest_integer(const P& x, ValueOf<P> factor) {
  return {fma(x, factor, integer_shifter<ValueOf<P>>)};
}

/// `value` within [-limit, limit]. A NaN stays NaN.
template <class P>
LOCKSTEP_INLINE P within(const P& value, ValueOf<P> limit) {
  return at_most(at_least(value, -limit), limit);
}

/// 2^exponent, which must be normal.
template <RealPacket P>
LOCKSTEP_INLINE P power_of_two(const typename P::Signed& exponent) {
  using T = ValueOf<P>;
  return from_bits<P>((exponent + exponent_bias<T>) << fraction_bits<T>);
}

/// x * 2^exponent for any x and any exponent, rounded once.
template <RealPacket P>
LOCKSTEP_INLINE P scale(const P& x, const typename P::Signed& exponent) {
  constexpr int reach = exponent_bias<ValueOf<P>> - 1;
  if (rarely((exponent + reach).unsigned_lanes() > 2 * reach)) {
    // The largest step comes last: if an earlier one rounds, the result is 0 or infinite anyway.
    const auto last = within(exponent, reach);
    const auto middle = within(exponent - last, reach);
    const auto first = within(exponent - last - middle, reach);
    return x * power_of_two<P>(first) * power_of_two<P>(middle) * power_of_two<P>(last);
  }
  return x * power_of_two<P>(exponent);
}

}  // namespace lockstep::detail::math
