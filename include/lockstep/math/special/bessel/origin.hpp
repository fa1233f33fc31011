// Orders 0 and 1 near the origin, from power series.
#pragma once

#include "lockstep/math/elementary/exponential/log_wide.hpp"
#include "lockstep/math/special/bessel/hankel.hpp"
#include "lockstep/math/special/bessel/pieces.hpp"

namespace lockstep::detail::math::bessel {

/// J0 up to 1.25, or J1 up to 3 pi / 4.
template <int Order, DoublePacket P>
LOCKSTEP_INLINE P j_near_origin(const P& x) {
  const Wide<P> square = two_product(x, x);
  if constexpr (Order == 0) {
    return horner<j0_series>(square.high);
  } else {
    const P rest = horner<j1_series, 1>(square.high);
    return fma(x, fma(square.high, rest, 0.5), x * (square.low * rest));
  }
}

/// Y0 and Y1 below 0.028: poles at zero, and NaN for a negative x.
template <DoublePacket P>
LOCKSTEP_INLINE FirstOrders<P> y_near_origin(const P& x) {
  const P square = x * x;
  const Wide<P> scale = two_over_pi<P>();
  const Wide<P> logarithm = scale * log_wide_subnormal(x);
  const P j0_excess = square * horner<j0_series, 1>(square);
  const P y0_rest = fma(logarithm.high, j0_excess, horner<y0_series>(square)) + logarithm.low;
  const P y1_rest = fma(logarithm.high, horner<j1_series>(square), horner<y1_series>(square));
  const P y1_times_x = fma(square, y1_rest, -scale.low) - scale.high;
  const P special = where(x == 0, P(-infinity<double>), P(quiet_nan<double>));
  return choose<P>(x > 0, {logarithm.high + y0_rest, y1_times_x / x}, {special, special});
}

}  // namespace lockstep::detail::math::bessel
