// sin(pi x).
//
// The distance r from the nearest integer is exact, so one odd series of degree 11 (float) or 17
// (double) serves all of |r| <= 1/2. Its first two terms cancel in part, and are in two parts.
//
// Within 1 ULP. The worst errors found:
//   float 0.97 at 0x1.45f148p-127, double 0.74 at 0x1.7ddbd146ccc5p+0
// It nears the bound only where the low part of pi x is subnormal, and so cannot be exact.
#pragma once

#include "lockstep/math/elementary/trigonometric/sinpi_tables.hpp"
#include "lockstep/math/wide.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P sinpi(const P& x) {
  using T = ValueOf<P>;
  constexpr auto all_whole = static_cast<T>(1ULL << fraction_bits<T>);
  const P size = at_most(abs(x), all_whole);
  const P shifted = size + all_whole;
  const P parity = from_bits<P>(to_bits(shifted) << (bit_count<T> - 1));
  const P offset = size - (shifted - all_whole);

  const P cubic = coefficient<sinpi_series<T>, 1>;
  const Wide<P> square = two_product(offset, offset);
  const Wide<P> head = fma_with_error(square.high, cubic, P(coefficient<sinpi_series<T>, 0>));
  const P tail = fma(horner<sinpi_series<T>, 2>(square.high), square.high,
                     coefficient<sinpi_series_low<T>, 1>);
  const P lost = head.low + fma(square.low, cubic, coefficient<sinpi_series_low<T>, 0>);
  const P factor = times_sign(offset, parity);
  // This term turns -0 into +0, and is NaN at infinity.
  const P zero = x - x;  // NOLINT(misc-redundant-expression)
  return times_sign(fma(factor, head.high, fma(factor, fma(tail, square.high, lost), zero)), x);
}

}  // namespace lockstep::detail::math
