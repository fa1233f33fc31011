// jn, the Bessel function of the first kind of any integer order n.
//
// Up to order 128, a recurrence in double. Where x >= n it runs upwards from J0 and J1. Elsewhere
// that is unstable, so it runs down to them, and they set its scale. Larger orders take Debye's
// expansion, or Airy functions near x = n, at a cost that does not depend on n.
//
// Within 1 ULP in float and 4 + n/4 in double: of the amplitude where |x| > n, else of the value.
// Worst found: 0.58 in float; in double 4.2 near jn(5, 4.9), and 25 near jn(129, 76.5).
#pragma once

#include "lockstep/math/special/bessel/any_order.hpp"
#include "lockstep/math/special/bessel/jn_tables.hpp"

namespace lockstep::detail::math {
namespace bessel {

/// Tiny multiples of J(order + 1) and J(order), for an x below the order, by Miller's method. The
/// terms are divided by powers of x, so that their growth has a bound.
template <Real Target, DoublePacket P>
LOCKSTEP_INLINE Terms<P> miller_start(const Orders<P>& order, const P& x) {
  // The start's error falls to 2^-30 over 5 cube roots of the order, and to 2^-56 over 7.5.
  constexpr bool for_float = std::same_as<Target, float>;
  const Orders<P> steps =
      at_most((order >> 1) + (for_float ? 7 : 13), Orders<P>(for_float ? 28 : 42));
  const P square = x * x;
  P twice_order = convert<double>((order + steps) << 1);
  P previous = 0;
  P current = 0x1p-500;
  for (int step = 0; any(steps > step); ++step) {
    const typename P::Mask active = steps > step;
    const P next = fma(twice_order, current, -(square * previous));
    previous = where(active, current, previous);
    current = where(active, next, current);
    twice_order -= 2;
  }
  return {{previous * x, 0}, {current, 0}};
}

/// For an order from 0 to largest_small_order, and an x that is not negative.
template <Real Target, DoublePacket P>
LOCKSTEP_INLINE P j_by_recurrence(const Orders<P>& order, const P& x, const FirstOrders<P>& first) {
  const auto& [zero, one] = first;
  const P real_order = convert<double>(order);
  const auto decays = x < real_order;
  Terms<P> start = {{zero, 0}, {one, 0}};
  if (any(decays)) {
    const Terms<P> top = miller_start<Target>(order, x);
    start = {where(decays, top.previous, start.previous),
             where(decays, top.current, start.current)};
  }
  const Terms<P> end = recur<Target, P>(start, x, where(decays, real_order, P(1)),
                                        where(decays, P(-1), P(1)), order);
  P result = value_of<Target>(end.previous);
  if (any(decays)) {
    // Whichever of J0 and J1 is the larger sets the scale.
    const auto by_zero = abs(zero) > abs(one);
    const Wide<P> unscaled = where(by_zero, end.current, end.previous);
    const Wide<P> product = two_product(where(by_zero, zero, one), start.current.high);
    P scaled = std::same_as<Target, float> ? product.high / unscaled.high
                                           : rounded(product / normalized(unscaled));
    // The recurrence overflows only if the result underflows, or if 2 / x does.
    const auto vanishes = decays & !(scaled > 0);
    if (rarely(vanishes)) {
      scaled = where(vanishes, where(real_order == 1, x * 0.5, P(0)), scaled);
    }
    result = where(decays, scaled, result);
  }
  return result;
}

/// For a large order, or an x that is above the grid or NaN.
template <RealPacket P>
LOCKSTEP_INLINE P j_off_grid(const Orders<P>& order, const P& x) {
  using T = ValueOf<P>;
  const auto argument = convert<double>(x);
  auto recurred = argument;
  if (!all(is_large(order))) {
    recurred =
        j_by_recurrence<T>(small_order(order), argument, far_first_orders<Kind::first>(argument));
  }
  return convert<T>(with_rare_cases<Kind::first>(recurred, order, argument));
}

}  // namespace bessel

template <RealPacket P>
LOCKSTEP_INLINE P jn(const bessel::Orders<P>& order, const P& x) {
  using T = ValueOf<P>;
  const P size = abs(x);
  const auto usual = (size <= coefficient<jn_grid, bessel::grid_end>)&!bessel::is_large(order);
  P value = size;
  if (any(usual)) [[likely]] {
    const auto argument = convert<double>(size);
    const auto first =
        bessel::tabulated_first_orders<T, jn_grid, jn_pieces_for_float, jn_pieces_for_double>(
            argument);
    value = convert<T>(bessel::j_by_recurrence<T>(bessel::small_order(order), argument, first));
  }
  value = side_path<bessel::j_off_grid<SideLanes<P>>>(!usual, value, order, size);
  return bessel::reflected(value, order, (sign_bits(x) != 0) ^ (order < 0));
}

}  // namespace lockstep::detail::math
