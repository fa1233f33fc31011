// What j0, j1, y0 and y1 share: a table from near the origin to beyond 50, a series below it and
// Hankel's expansion above. Floats stay floats in the table, and use doubles outside it.
#pragma once

#include "lockstep/math/special/bessel/origin.hpp"
#include "lockstep/packet/side_path.hpp"

namespace lockstep::detail::math::bessel {

template <Kind Which, int Order, DoublePacket P>
LOCKSTEP_INLINE P near_origin(const P& x) {
  if constexpr (Which == Kind::first) {
    return j_near_origin<Order>(x);
  } else {
    return Order == 0 ? y_near_origin(x).zero : y_near_origin(x).one;
  }
}

template <Kind Which, int Order, const auto& grid, RealPacket P>
LOCKSTEP_INLINE P off_grid(const P& x) {
  using T = ValueOf<P>;
  P result = x;
  if (const auto below = x < coefficient<grid, grid_start>; any(below)) {
    result = where(below, convert<T>(near_origin<Which, Order>(convert<double>(x))), result);
  }
  if (const auto above = x > coefficient<grid, grid_end>; any(above)) {
    // Doubles have bits to spare for the floats next to a zero.
    constexpr Beside measure = FloatPacket<P> ? Beside::amplitude : Beside::value;
    const P far = convert<T>(hankel<Which, Order, measure>(large_argument(convert<double>(x))));
    result = where(above, where(x < infinity<T>, far, P(0)), result);
  }
  return result;
}

/// J for an x that is not negative, or Y for any.
template <Kind Which, int Order, const auto& grid, const auto& pieces, RealPacket P>
LOCKSTEP_INLINE P fixed_order(const P& x) {
  P usual = piecewise_value<grid, pieces>(x);
  auto outside = x > coefficient<grid, grid_end>;
  const auto below = x < coefficient<grid, grid_start>;
  if constexpr (TypeOf<pieces>::width == 16) {
    // Without the half-octaves, the series serves too many arguments to be set aside.
    if (any(below)) {
      usual = where(below, near_origin<Which, Order>(x), usual);
    }
  } else {
    outside = outside | below;
  }
  return side_path<off_grid<Which, Order, grid, SideLanes<P>>>(outside, usual, x);
}

}  // namespace lockstep::detail::math::bessel
