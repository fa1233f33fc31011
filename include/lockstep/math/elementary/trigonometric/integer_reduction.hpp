// Reduces an angle of any size in integers (Payne and Hanek).
//
// An angle is an integer significand times 2^e. The bits of 1 / (2 pi) before place e add only
// whole turns, so the next three words, times the significand, give the fraction of a turn. Two
// words of it are kept: no float is nearer than 2^-30 to a multiple of pi/2, and no double nearer
// than 2^-61.
#pragma once

#include "lockstep/integer/wide_arithmetic.hpp"
#include "lockstep/math/elementary/trigonometric/angle.hpp"

namespace lockstep::detail::math {

template <IntegerPacket Word>
LOCKSTEP_INLINE Word high_word_of_product(const Word& a, const Word& b) {
  if constexpr (sizeof(ValueOf<Word>) == 4) {
    const auto product = multiply_halves(convert<std::uint64_t>(a), convert<std::uint64_t>(b));
    return convert<std::uint32_t>(product >> 32);
  } else {
    return portable::multiply_add_high(a, b, Word(0));
  }
}

/// The word of turns_per_radian that starts `position` bits in.
template <IntegerPacket Word>
LOCKSTEP_INLINE Word turn_bits_at(const Word& position) {
  using U = ValueOf<Word>;
  constexpr int last_bit = bit_count<U> - 1;
  const Word index = position >> (sizeof(U) == 4 ? 5 : 6);
  const Word skipped = position & last_bit;
  return lookup<turns_per_radian<U>>(0, index).shifted_left(skipped) |
         (lookup<turns_per_radian<U>>(0, index + 1) >> 1).shifted_right(last_bit - skipped);
}

/// A signed fraction of a turn in two words, at most 1/8 in size, in radians.
template <RealPacket P, IntegerPacket Word>
LOCKSTEP_INLINE Wide<P> turns_to_radians(const Word& high, const Word& low) {
  using T = ValueOf<P>;
  using Signed = SignedOfSize<sizeof(T)>;
  // Each of three limbs converts exactly.
  constexpr int limb_bits = 2 * bit_count<T> / 3;
  constexpr Signed limb_size = Signed{1} << limb_bits;
  const Word straddling = (high << (bit_count<T> - limb_bits)) | (low >> limb_bits);
  const P top = convert<T>(high.template as<Signed>() >> (2 * limb_bits - bit_count<T>));
  const P middle = convert<T>(straddling.template as<Signed>() & (limb_size - 1));
  const P bottom = convert<T>(low.template as<Signed>() & (limb_size - 1));
  const Wide<P> upper = fast_two_sum(top * limb_size * limb_size, middle * limb_size);
  const Wide<P> units = fast_two_sum(upper.high, upper.low + bottom);
  return normalized(units * half_pi<P>(per_precision<T>(0x1p-62f, 0x1p-126)));
}

/// |x| - octants * pi/4, for any finite x. The remainder is normalized and at most pi/4 in size.
/// Its error is 2^-124 plus 2^-103 of it in double, and 2^-60 plus 2^-45 of it in float.
template <RealPacket P>
LOCKSTEP_INLINE Angle<P> reduce_in_integers(const P& x, const typename P::Unsigned& octants = 0) {
  using T = ValueOf<P>;
  using Word = typename P::Unsigned;
  constexpr int word_bits = bit_count<T>;
  constexpr auto leading_one = ValueOf<Word>{1} << fraction_bits<T>;
  constexpr auto octant = ValueOf<Word>{1} << (word_bits - 3);
  constexpr int least_exponent = exponent_bias<T> + fraction_bits<T> - 3 * word_bits;

  const Word bits = to_bits(abs(x));
  const Word significand = (bits & (leading_one - 1)) | leading_one;
  const Word position = at_least(bits >> fraction_bits<T>, Word(least_exponent)) - least_exponent;
  const Word first = turn_bits_at(position);
  const Word second = turn_bits_at(position + word_bits);
  const Word third = turn_bits_at(position + 2 * word_bits);

  const Word from_third = high_word_of_product(significand, third);
  const Word low = significand * second + from_third;
  const Word carry = where(low < from_third, Word(1), Word(0));
  const Word high = significand * first + high_word_of_product(significand, second) + carry -
                    (octants << (word_bits - 3));
  const Word quadrant = (high + octant) >> (word_bits - 2);
  return {quadrant, turns_to_radians<P>(high - (quadrant << (word_bits - 2)), low)};
}

}  // namespace lockstep::detail::math
