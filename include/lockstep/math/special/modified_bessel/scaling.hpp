// The factors that modified Bessel functions take on far from 0: an exponential and 1 / sqrt(x).
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"

namespace lockstep::detail::math {

template <RealPacket P>
LOCKSTEP_INLINE P rounded_product(const Wide<P>& a, const Wide<P>& b) {
  return fma(a.high, b.high, fma(a.high, b.low, a.low * b.high));
}

/// factor * e^x, for |x| up to exp_saturation.
template <RealPacket P>
LOCKSTEP_INLINE P times_exp(const Wide<P>& factor, const P& x) {
  const Scaled<P> power = exp_wide(x);
  return scale(rounded_product(factor, power.significand), power.exponent);
}

/// series(1 / x) / sqrt(x), normalized. `low` holds the low part of the first coefficient.
template <const auto& series, const auto& low, RealPacket P>
LOCKSTEP_INLINE Wide<P> series_over_root(const P& x) {
  const P rough = 1 / sqrt(x);
  const Wide<P> root = two_product(x, rough);
  // 1 - x * rough^2 is twice the relative error of the reciprocal root.
  const P residual = fma(-root.low, rough, fma(-root.high, rough, 1));
  const P inverse = rough * rough;
  const P head = coefficient<series, 0>;
  const P tail =
      fma(horner<series, 1>(inverse), inverse, fma(residual, head * 0.5, coefficient<low, 0>));
  const Wide<P> value = normalized(Wide<P>{head, tail} * rough);
  return where(x == infinity<ValueOf<P>>, Wide<P>{0, 0}, value);
}

}  // namespace lockstep::detail::math
