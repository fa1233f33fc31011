// yn, the Bessel function of the second kind of any integer order n.
//
// Up to order 128, a recurrence in double, upwards from Y0 and Y1. Larger orders take Debye's
// expansion, or Airy functions near x = n, at a cost that does not depend on n.
//
// Within 1 ULP in float and 4 + n/4 in double: of the amplitude where |x| > n, else of the value.
// Worst found: 0.55 in float; in double 2.7 near yn(4, 13.3), and 20 near yn(129, 76.3).
#pragma once

#include "lockstep/math/special/bessel/any_order.hpp"
#include "lockstep/math/special/bessel/origin.hpp"
#include "lockstep/math/special/bessel/yn_tables.hpp"

namespace lockstep::detail::math {
namespace bessel {

/// For an order from 0 to largest_small_order, and an x that is not negative.
template <Real Target, DoublePacket P>
LOCKSTEP_INLINE P y_by_recurrence(const Orders<P>& order, const P& x, const FirstOrders<P>& start) {
  // Halved, so that no product overflows unless the result does.
  const Terms<P> end =
      recur<Target, P>({{start.zero * 0.5, 0}, {start.one * 0.5, 0}}, abs(x), 1, 1, order - 1);
  const P result = value_of<Target>(end.current) * 2;
  // After an overflow, infinities cancel.
  return where(order == 0, start.zero, where(isnan(result), P(-infinity<double>), result));
}

/// For a large order, or an x that is not on the grid.
template <RealPacket P>
LOCKSTEP_INLINE P y_off_grid(const Orders<P>& order, const P& x) {
  using T = ValueOf<P>;
  const auto argument = convert<double>(x);
  auto recurred = argument;
  if (!all(is_large(order))) {
    FirstOrders<decltype(recurred)> start = {0, 0};
    if (any(x > coefficient<yn_grid, grid_end>)) {
      start = far_first_orders<Kind::second>(argument);
    }
    if (const auto below = x < coefficient<yn_grid, grid_start>; any(below)) {
      start = choose<decltype(recurred)>(below, y_near_origin(argument), start);
    }
    recurred = y_by_recurrence<T>(small_order(order), argument, start);
  }
  return convert<T>(with_rare_cases<Kind::second>(recurred, order, argument));
}

}  // namespace bessel

template <RealPacket P>
LOCKSTEP_INLINE P yn(const bessel::Orders<P>& order, const P& x) {
  using T = ValueOf<P>;
  const auto usual = bessel::on_grid<yn_grid>(x) & !bessel::is_large(order);
  P value = x;
  if (any(usual)) [[likely]] {
    const auto argument = convert<double>(x);
    const auto first =
        bessel::tabulated_first_orders<T, yn_grid, yn_pieces_for_float, yn_pieces_for_double>(
            argument);
    value = convert<T>(bessel::y_by_recurrence<T>(bessel::small_order(order), argument, first));
  }
  value = side_path<bessel::y_off_grid<SideLanes<P>>>(!usual, value, order, x);
  return bessel::reflected(value, order, order < 0);
}

}  // namespace lockstep::detail::math
