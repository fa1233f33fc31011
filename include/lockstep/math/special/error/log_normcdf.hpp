// log(normcdf(x)), finite long after normcdf(x) has rounded to 0, and not 0 where it rounds to 1.
//
// For x <= 0 it is L(-x) - x^2 / 2, with L piecewise and the square inside an fma. Left of that
// table it is -x^2 / 2 - log |x| plus a series in 1 / x^2, and the square outweighs the errors of
// the other terms. For x > 0 it decays like a Gaussian itself: -e^(-x^2 / 2) F(x), as in
// gaussian_tail.hpp. It is never positive, and -0 at infinity.
//
// Bound: 1 ULP (float), 2 ULP (double). Worst of all floats and of sampled doubles:
//   0.77 at 0x1.9e7c4ap+3 (float), 1.46 at 0x1.9000000000774p+0 (double)
#pragma once

#include "lockstep/math/elementary/exponential/log.hpp"
#include "lockstep/math/special/error/gaussian_tail.hpp"
#include "lockstep/math/special/error/log_normcdf_tables.hpp"
#include "lockstep/packet/side_path.hpp"

namespace lockstep::detail::math {

/// log(normcdf(-size)), for a size within the table.
template <RealPacket P>
LOCKSTEP_INLINE P log_normal_tail(const P& size) {
  using T = ValueOf<P>;
  const auto [head, rest] =
      evaluate_widening<log_normcdf_left_table<T>>(size, log_normcdf_left_shift<T>);
  const Wide<P> sum = fma_with_error(size * -0.5, size, head);
  return sum.high + (sum.low + rest);
}

template <RealPacket P>
LOCKSTEP_INLINE P log_normcdf_far_left(const P& x) {
  return fma(x * -0.5, x, horner<log_normcdf_far<ValueOf<P>>>(1 / (x * x)) - log(abs(x)));
}

template <RealPacket P>
LOCKSTEP_INLINE P log_normcdf(const P& x) {
  using T = ValueOf<P>;
  constexpr T end = log_normcdf_left_end<T>;
  static_assert(end == log_normcdf_right_end<T>);
  const P size = at_most(abs(x), end);
  const P right =
      gaussian_tail<normal_decay<T>, log_normcdf_right_table<T>>(size, log_normcdf_right_shift<T>);
  const P ordinary = where(x > 0, -right, log_normal_tail(size));
  return side_path<log_normcdf_far_left<SideLanes<P>>>(x < -end, ordinary, x);
}

}  // namespace lockstep::detail::math
