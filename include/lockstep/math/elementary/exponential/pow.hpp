// x^y = e^(y log x), in working precision alone for float too.
//
// The exponential magnifies the relative error of log x by up to 104 (float) or 745 (double), so
// the logarithm and the product are in two parts. Less than 1/4 ULP is lost before the one
// rounding, which makes every representable power exact. Special values follow C Annex F.
//
// Bound: 1 ULP. The largest errors, among samples:
//   float  0.76 at pow(0x1.2f5dd2p+3, -0x1.38fedp+5)
//   double 0.75 at pow(0x1.02face4be7a87p+0, -0x1.de4c9293c3fcfp+15)
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/elementary/exponential/log.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P pow_anywhere(const P& x, const P& y) {
  using T = ValueOf<P>;
  const P size = abs(x);
  Wide<P> logarithm = log_wide_subnormal(size);
  logarithm.high = with_log_limits(size, logarithm.high);
  const P magnitude = where((y == 0) | (size == 1), P(1), exp_rounded(logarithm * y));

  const auto whole = trunc(y) == y;
  const P half = y * 0.5;
  const P result = where(whole & (trunc(half) != half), times_sign(magnitude, x), magnitude);
  const auto complex = (x < 0) & !whole & (size < infinity<T>);
  return where(complex, P(quiet_nan<T>), result);
}

template <RealPacket P>
LOCKSTEP_INLINE P pow(const P& x, const P& y) {
  const Wide<P> exponent = log_wide(x) * y;
  if (rarely(is_not_positive_normal(x) | !(abs(exponent.high) < exp_normal_limit<ValueOf<P>>))) {
    return pow_anywhere(x, y);
  }
  return exp_rounded(exponent);
}

}  // namespace lockstep::detail::math
