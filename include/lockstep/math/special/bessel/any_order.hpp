// What jn and yn share: orders 0 and 1 to start a recurrence, and expansions for large orders.
#pragma once

#include "lockstep/math/special/bessel/debye.hpp"
#include "lockstep/math/special/bessel/pieces.hpp"
#include "lockstep/math/special/bessel/recurrence.hpp"
#include "lockstep/math/special/bessel/turning_point.hpp"
#include "lockstep/packet/side_path.hpp"
#include "lockstep/packet/upper_word.hpp"

namespace lockstep::detail::math::bessel {

/// Orders 0 and 1 on the grid, for a result of type Target.
template <Real Target, const auto& grid, const auto& for_float, const auto& for_double,
          DoublePacket P>
LOCKSTEP_INLINE FirstOrders<P> tabulated_first_orders(const P& x) {
  if constexpr (std::same_as<Target, float>) {
    return piecewise_first_orders<grid, for_float>(x);
  } else {
    return piecewise_first_orders<grid, for_double>(x);
  }
}

/// Orders 0 and 1 above the grid. NaN at infinity.
template <Kind Which, DoublePacket P>
LOCKSTEP_INLINE FirstOrders<P> far_first_orders(const P& x) {
  const LargeArgument<P> argument = large_argument(x);
  return {hankel<Which, 0, Beside::amplitude>(argument),
          hankel<Which, 1, Beside::amplitude>(argument)};
}

template <IntegerPacket Order>
LOCKSTEP_INLINE typename Order::Mask is_large(const Order& order) {
  return (order + largest_small_order).unsigned_lanes() > 2 * largest_small_order;
}

/// |order| where a recurrence serves it, and 0 elsewhere.
template <IntegerPacket Order>
LOCKSTEP_INLINE Order small_order(const Order& order) {
  return where(is_large(order), Order(0), at_least(order, -order));
}

/// For an order above largest_small_order and a finite x that is not negative.
template <Kind Which, DoublePacket P>
LOCKSTEP_INLINE P large_order(const P& order, const P& x, const typename P::Mask& wanted) {
  const Triangle<P> triangle = triangle_of(order, x);
  const auto far = abs(debye_exponent(triangle).high) >= 40;
  P result = 0;
  if (any(wanted & far)) {
    result = debye<Which>(order, x, triangle);
  }
  if (any(wanted & !far)) {
    result = where(far, result, near_turning_point<Which>(order, x));
  }
  return result;
}

/// Completes the result of a recurrence to |order| with the large orders, and with the limit at
/// infinity. NaN for a negative x.
template <Kind Which, DoublePacket P>
LOCKSTEP_INLINE P with_rare_cases(const P& recurred, const Orders<P>& order, const P& x) {
  const typename P::Mask large = is_large(order);
  // By its bits: Intel's SYCL runtime takes negative subnormals for 0 <= x < infinity.
  const auto ordinary = in_positive_range(x, 0.0, infinity<double>) | (x == 0);
  P result = recurred;
  if (any(large)) {
    result = where(large, large_order<Which>(abs(convert<double>(order)), x, large), result);
  }
  return where(ordinary, result, where(x > 0, P(0), P(quiet_nan<double>)));
}

/// `value`, negated where the order is odd and `flips` is set.
template <RealPacket P>
LOCKSTEP_INLINE P reflected(const P& value, const Orders<P>& order, const typename P::Mask& flips) {
  return where(flips & ((order & 1) != 0), -value, value);
}

}  // namespace lockstep::detail::math::bessel
