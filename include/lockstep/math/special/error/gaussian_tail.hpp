// Functions that decay like a Gaussian, as e^(L(x) - c x^2). L varies slowly and comes from a
// table, so that one exponential and no product of rounded factors is needed.
//
// An absolute error in the exponent is a relative error in the result, and the exponent reaches
// -745. It is therefore formed in two parts, with x^2 inside an fma, where it is never rounded.
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/piecewise.hpp"

namespace lockstep::detail::math {

/// L(x) - scaled_x * x, where scaled_x is c x exactly and x lies within the table.
template <const auto& table, RealPacket P>
LOCKSTEP_INLINE Wide<P> log_gaussian_tail(const P& x, const P& scaled_x, ValueOf<P> shift) {
  const auto [head, rest] = evaluate_widening<table>(x, shift);
  const P high = fma(-scaled_x, x, head) + rest;
  // The heads are short enough for head - high to be exact.
  return {high, fma(-scaled_x, x, head - high) + rest};
}

/// The exponential of that. Every table ends just past the x at which it rounds to 0.
template <const auto& table, RealPacket P>
LOCKSTEP_INLINE P gaussian_tail(const P& x, const P& scaled_x, ValueOf<P> shift) {
  const auto [significand, exponent] = exp_wide(log_gaussian_tail<table>(x, scaled_x, shift));
  // The first product is normal, and only the second can round.
  return significand.high * power_of_two<P>(exponent + 100) * 0x1p-100;
}

}  // namespace lockstep::detail::math
