// hypot.
//
// The rounded root of the rounded sum of squares can be just over 1 ULP off. So the sum is kept in
// two parts, and one Newton step corrects the root. Where a square would overflow or lose its low
// part, both arguments are first scaled by a power of two.
//
// Within 1 ULP. The worst errors found:
//   float 0.76 at (0x1.578f08p-128, 0x1.2d6058p-127)
//   double 0.75 at (0x0.68c24113d7302p-1022, 0x0.cec734a062534p-1022)
#pragma once

#include "lockstep/math/elementary/algebraic/root_support.hpp"
#include "lockstep/math/rough.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE Wide<P> sum_of_squares(const P& x, const P& y) {
  return two_product(x, x) + two_product(y, y);
}

template <RealPacket P>
LOCKSTEP_INLINE P corrected_root(const Wide<P>& square) {
  const P root = sqrt(square.high);
  return fma(fma(-root, root, square.high) + square.low, rough_reciprocal<-1>(root), root);
}

template <RealPacket P>
LOCKSTEP_INLINE P hypot(const P& x, const P& y) {
  using T = ValueOf<P>;
  const Wide<P> square = sum_of_squares(x, y);
  const auto extreme = outside(square.high, per_precision<T>(0x1p-80f, 0x1p-900), largest<T> / 4);
  if (rarely(extreme)) {
    constexpr T up = per_precision<T>(0x1p100f, 0x1p700);
    const P factor = where(extreme, where(square.high < 1, P(up), P(1 / up)), P(1));
    const P length = corrected_root(sum_of_squares(x * factor, y * factor)) / factor;
    // An infinity outweighs a NaN.
    return where((abs(x) == infinity<T>) | (abs(y) == infinity<T>), P(infinity<T>), length);
  }
  return corrected_root(square);
}

}  // namespace lockstep::detail::math
