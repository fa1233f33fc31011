// The three-term recurrence f(k + 1) + f(k - 1) = 2k / x * f(k), in either direction.
//
// For a float result, plain doubles do. For a double, the rounding errors of each step would
// outgrow the bound, so a second recurrence carries them along.
#pragma once

#include "lockstep/math/special/bessel/pieces.hpp"

namespace lockstep::detail::math::bessel {

/// The largest order that recurrences serve.
inline constexpr int largest_small_order = 128;

template <RealPacket P>
using Orders = typename P::template Of<std::int32_t>;

/// Two consecutive terms. With a Target of float, their low parts stay zero.
template <DoublePacket P>
struct Terms {
  Wide<P> previous;
  Wide<P> current;
};

/// 2 / x. For a double, the high part is short, so that its multiples by small orders are exact.
template <Real Target, DoublePacket P>
LOCKSTEP_INLINE Wide<P> two_over(const P& x) {
  const P quotient = 2 / x;
  if constexpr (std::same_as<Target, float>) {
    return {quotient, 0};
  } else {
    const P high = from_bits<P>(to_bits(quotient) & ~std::uint64_t{0xff});
    return {high, fma(-x, high, 2) * (quotient * 0.5)};
  }
}

template <Real Target, DoublePacket P>
LOCKSTEP_INLINE Wide<P> next_term(const Terms<P>& terms, const Wide<P>& factor) {
  const auto& [previous, current] = terms;
  if constexpr (std::same_as<Target, float>) {
    return {fma(factor.high, current.high, -previous.high), 0};
  } else {
    const Wide<P> sum = product_plus(factor.high, current.high, -previous.high);
    const P low = fma(factor.low, current.high, sum.low - previous.low);
    return {sum.high, fma(factor.high, current.low, low)};
  }
}

/// Takes `steps` steps from `order`, the order of the current term, in a `direction` of 1 or -1.
template <Real Target, DoublePacket P>
LOCKSTEP_INLINE Terms<P> recur(Terms<P> terms, const P& x, const P& order, const P& direction,
                               const Orders<P>& steps) {
  const Wide<P> unit = two_over<Target>(x);
  Wide<P> factor = {unit.high * order, unit.low * order};
  for (int step = 0; any(steps > step); ++step) {
    const typename P::Mask active = steps > step;
    terms = {where(active, terms.current, terms.previous),
             where(active, next_term<Target>(terms, factor), terms.current)};
    factor = {fma(unit.high, direction, factor.high), fma(unit.low, direction, factor.low)};
  }
  return terms;
}

/// A term as one number.
template <Real Target, DoublePacket P>
LOCKSTEP_INLINE P value_of(const Wide<P>& term) {
  return std::same_as<Target, float> ? term.high : rounded(term);
}

}  // namespace lockstep::detail::math::bessel
